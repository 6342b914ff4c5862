sources:
  - name: banner
    description: Ellucian Banner Finance. Only the columns declared here leave it.
    schema: raw_banner
    config:
      enabled: "{{ ('banner' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Controller's office
        source_schema: fimsmgr
    tables:
      - name: fgbtrnd
        description: Transaction detail, one row for each effect of a document line on a ledger.
        config:
          meta:
            key: [fgbtrnd_surrogate_id]
            indexes:
              - [fgbtrnd_doc_code]
              - [fgbtrnd_fund_code, fgbtrnd_fsyr_code, fgbtrnd_posting_period, fgbtrnd_field_code]
            changes:
              log_when: banner_log_changes
              when: banner_cheap_changes
              open_periods:
                columns: [fgbtrnd_fsyr_code, fgbtrnd_posting_period]
                # FTVFSPD lacks 14, the accrual period, and 00, which changes
                # for as long as the year before takes postings.
                calendar: &open_periods |
                  select ftvfspd_fsyr_code, ftvfspd_fspd_code
                  from fimsmgr.ftvfspd where ftvfspd_prd_status_ind = 'O'
                  union
                  select ftvfsyr_fsyr_code, '14'
                  from fimsmgr.ftvfsyr where ftvfsyr_eoy_accr_status_ind = 'O'
                  union
                  select ftvfspd_fsyr_code, '00'
                  from fimsmgr.ftvfspd where ftvfspd_prd_status_ind = 'O'
              # Banner's own summary ledgers show where a closed period has changed.
              control_total:
                by: [fgbtrnd_fsyr_code, fgbtrnd_fund_code, fgbtrnd_acct_code]
                differences: |
                  with amounts (ledger, year, fund, orgn, acct, amount) as (
                    select fgbtrnd_ledger_ind, fgbtrnd_fsyr_code, fgbtrnd_fund_code,
                      case when fgbtrnd_ledger_ind = 'O' then fgbtrnd_orgn_code end,
                      fgbtrnd_acct_code, fgbtrnd_trans_amt
                    from raw_banner.fgbtrnd
                    where not _deleted and fgbtrnd_ledger_ind <> 'E' and fgbtrnd_field_code <= '05'
                    union all
                    select 'O', fgbopal_fsyr_code, fgbopal_fund_code, fgbopal_orgn_code,
                      fgbopal_acct_code, -unnest(array[
                        fgbopal_14_adopt_bud, fgbopal_14_bud_adjt, fgbopal_14_ytd_actv,
                        fgbopal_14_encumb, fgbopal_14_bud_rsrv
                      ])
                    from raw_banner.fgbopal where not _deleted
                    union all
                    select 'G', fgbgenl_fsyr_code, fgbgenl_fund_code, null, fgbgenl_acct_code,
                      -unnest(array[fgbgenl_sum_periodic_dr, fgbgenl_sum_periodic_cr])
                    from raw_banner.fgbgenl where not _deleted
                  )
                  select year, fund, acct from amounts
                  group by ledger, year, fund, orgn, acct having sum(amount) <> 0
        columns:
          - {name: fgbtrnd_surrogate_id, data_type: bigint}
          - {name: fgbtrnd_doc_seq_code, data_type: integer}
          - {name: fgbtrnd_doc_code, data_type: text}
          - {name: fgbtrnd_submission_number, data_type: integer}
          - {name: fgbtrnd_item_num, data_type: integer}
          - {name: fgbtrnd_seq_num, data_type: integer}
          - {name: fgbtrnd_serial_num, data_type: integer}
          - {name: fgbtrnd_reversal_ind, data_type: text}
          - name: fgbtrnd_ledger_ind
            data_type: text
            description: O operating, G general, E encumbrance.
          - name: fgbtrnd_field_code
            data_type: text
            description: The bucket within the ledger; see the seed banner_ledger_fields.
          - {name: fgbtrnd_rucl_code, data_type: text}
          - {name: fgbtrnd_coas_code, data_type: text}
          - {name: fgbtrnd_fund_code, data_type: text}
          - {name: fgbtrnd_orgn_code, data_type: text}
          - {name: fgbtrnd_acct_code, data_type: text}
          - {name: fgbtrnd_prog_code, data_type: text}
          - {name: fgbtrnd_actv_code, data_type: text}
          - {name: fgbtrnd_locn_code, data_type: text}
          - name: fgbtrnd_fsyr_code
            data_type: text
            description: Two characters; FTVFSYR has the century.
          - name: fgbtrnd_posting_period
            data_type: text
            description: 00 opening, 01 to 13, 14 accrual. Never derived from a date.
          - name: fgbtrnd_trans_amt
            data_type: numeric(17,2)
            description: In ledger O, signed towards the account's normal balance.

      - name: fgbtrnh
        description: Transaction history, one row for each document line. Gives the date and the text.
        config:
          meta:
            key:
              - fgbtrnh_doc_code
              - fgbtrnh_doc_seq_code
              - fgbtrnh_submission_number
              - fgbtrnh_item_num
              - fgbtrnh_seq_num
              - fgbtrnh_serial_num
              - fgbtrnh_reversal_ind
            changes:
              log_when: banner_log_changes
              when: banner_cheap_changes
              open_periods:
                columns: [fgbtrnh_fsyr_code, fgbtrnh_posting_period]
                calendar: *open_periods
              control_total:
                by: [fgbtrnh_fsyr_code, fgbtrnh_posting_period]
        columns:
          - {name: fgbtrnh_doc_seq_code, data_type: integer}
          - {name: fgbtrnh_doc_code, data_type: text}
          - {name: fgbtrnh_submission_number, data_type: integer}
          - {name: fgbtrnh_item_num, data_type: integer}
          - {name: fgbtrnh_seq_num, data_type: integer}
          - {name: fgbtrnh_serial_num, data_type: integer}
          - {name: fgbtrnh_reversal_ind, data_type: text}
          - {name: fgbtrnh_fsyr_code, data_type: text}
          - {name: fgbtrnh_posting_period, data_type: text}
          - {name: fgbtrnh_acct_code, data_type: text}
          - {name: fgbtrnh_trans_date, data_type: timestamp}
          - {name: fgbtrnh_trans_desc, data_type: text}

      - name: fgbgenl
        description: General ledger summary. Amounts are for the period alone.
        config:
          meta:
            key:
              - fgbgenl_coas_code
              - fgbgenl_fsyr_code
              - fgbgenl_fund_code
              - fgbgenl_acct_code
              - fgbgenl_period
            indexes: [[fgbgenl_fund_code, fgbgenl_fsyr_code, fgbgenl_period]]
            changes: {log_when: banner_log_changes}
        columns:
          - {name: fgbgenl_coas_code, data_type: text}
          - {name: fgbgenl_fsyr_code, data_type: text}
          - {name: fgbgenl_fund_code, data_type: text}
          - {name: fgbgenl_acct_code, data_type: text}
          - {name: fgbgenl_period, data_type: text}
          - {name: fgbgenl_sum_periodic_dr, data_type: "numeric(17,2)"}
          - {name: fgbgenl_sum_periodic_cr, data_type: "numeric(17,2)"}

      - name: ftvfsyr
        description: Fiscal years.
        config:
          meta:
            key: [ftvfsyr_coas_code, ftvfsyr_fsyr_code]
        columns:
          - {name: ftvfsyr_coas_code, data_type: text}
          - {name: ftvfsyr_fsyr_code, data_type: text}
          - {name: ftvfsyr_end_date, data_type: timestamp}

      - name: ftvorgn
        description: Organisations, effective-dated.
        config:
          meta:
            key: [ftvorgn_coas_code, ftvorgn_orgn_code, ftvorgn_eff_date]
        columns:
          - {name: ftvorgn_coas_code, data_type: text}
          - {name: ftvorgn_orgn_code, data_type: text}
          - {name: ftvorgn_eff_date, data_type: timestamp}
          - {name: ftvorgn_title, data_type: text}
          - {name: ftvorgn_orgn_code_pred, data_type: text}

      - name: ftvfund
        description: Funds, effective-dated.
        config:
          meta:
            key: [ftvfund_coas_code, ftvfund_fund_code, ftvfund_eff_date]
        columns:
          - {name: ftvfund_coas_code, data_type: text}
          - {name: ftvfund_fund_code, data_type: text}
          - {name: ftvfund_eff_date, data_type: timestamp}
          - {name: ftvfund_title, data_type: text}
          - {name: ftvfund_ftyp_code, data_type: text}
          - {name: ftvfund_grnt_code, data_type: text}
          - {name: ftvfund_status_ind, data_type: text}

      - name: ftvftyp
        description: Fund types, effective-dated.
        config:
          meta:
            key: [ftvftyp_coas_code, ftvftyp_ftyp_code, ftvftyp_eff_date]
        columns:
          - {name: ftvftyp_coas_code, data_type: text}
          - {name: ftvftyp_ftyp_code, data_type: text}
          - {name: ftvftyp_eff_date, data_type: timestamp}
          - {name: ftvftyp_title, data_type: text}

      - name: ftvacct
        description: Accounts, effective-dated.
        config:
          meta:
            key: [ftvacct_coas_code, ftvacct_acct_code, ftvacct_eff_date]
        columns:
          - {name: ftvacct_coas_code, data_type: text}
          - {name: ftvacct_acct_code, data_type: text}
          - {name: ftvacct_eff_date, data_type: timestamp}
          - {name: ftvacct_title, data_type: text}
          - {name: ftvacct_atyp_code, data_type: text}
          - {name: ftvacct_normal_bal, data_type: text}

      - name: ftvatyp
        description: Account types, effective-dated.
        config:
          meta:
            key: [ftvatyp_coas_code, ftvatyp_atyp_code, ftvatyp_eff_date]
        columns:
          - {name: ftvatyp_coas_code, data_type: text}
          - {name: ftvatyp_atyp_code, data_type: text}
          - {name: ftvatyp_eff_date, data_type: timestamp}
          - {name: ftvatyp_title, data_type: text}
          - {name: ftvatyp_internal_atyp_code, data_type: text}

      - name: ftvprog
        description: Programs, effective-dated.
        config:
          meta:
            key: [ftvprog_coas_code, ftvprog_prog_code, ftvprog_eff_date]
        columns:
          - {name: ftvprog_coas_code, data_type: text}
          - {name: ftvprog_prog_code, data_type: text}
          - {name: ftvprog_eff_date, data_type: timestamp}
          - {name: ftvprog_title, data_type: text}

      - name: fgbopal
        description: Operating ledger summary. Amounts are cumulative from period 00 to 14.
        config:
          meta:
            key:
              - fgbopal_coas_code
              - fgbopal_fsyr_code
              - fgbopal_fund_code
              - fgbopal_orgn_code
              - fgbopal_acct_code
              - fgbopal_prog_code
              - fgbopal_actv_code
              - fgbopal_locn_code
              - fgbopal_cmt_type
            indexes: [[fgbopal_fund_code, fgbopal_fsyr_code]]
            changes: {log_when: banner_log_changes}
        columns:
          - {name: fgbopal_coas_code, data_type: text}
          - {name: fgbopal_fsyr_code, data_type: text}
          - {name: fgbopal_fund_code, data_type: text}
          - {name: fgbopal_orgn_code, data_type: text}
          - {name: fgbopal_acct_code, data_type: text}
          - {name: fgbopal_prog_code, data_type: text}
          - {name: fgbopal_actv_code, data_type: text}
          - {name: fgbopal_locn_code, data_type: text}
          - {name: fgbopal_cmt_type, data_type: text}
          - {name: fgbopal_00_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_00_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_00_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_00_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_00_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_01_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_01_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_01_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_01_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_01_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_02_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_02_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_02_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_02_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_02_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_03_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_03_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_03_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_03_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_03_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_04_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_04_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_04_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_04_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_04_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_05_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_05_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_05_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_05_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_05_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_06_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_06_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_06_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_06_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_06_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_07_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_07_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_07_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_07_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_07_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_08_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_08_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_08_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_08_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_08_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_09_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_09_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_09_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_09_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_09_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_10_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_10_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_10_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_10_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_10_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_11_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_11_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_11_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_11_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_11_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_12_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_12_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_12_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_12_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_12_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_13_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_13_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_13_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_13_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_13_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_14_adopt_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_14_bud_adjt, data_type: "numeric(17,2)"}
          - {name: fgbopal_14_ytd_actv, data_type: "numeric(17,2)"}
          - {name: fgbopal_14_encumb, data_type: "numeric(17,2)"}
          - {name: fgbopal_14_bud_rsrv, data_type: "numeric(17,2)"}
          - {name: fgbopal_14_acctd_bud, data_type: "numeric(17,2)"}
          - {name: fgbopal_14_temp_bud, data_type: "numeric(17,2)"}
