sources:
  - name: kuali
    description: Kuali Financial System, from its database or from a folder of exported tables.
    schema: raw_kuali
    config:
      enabled: "{{ ('kuali' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Controller's office
        files:
          name: "{table}.txt"
          delimiter: "|"
          quoted: false
          terminated: true
          timestamp_format: "%Y%m%d%H%M%S"
    tables:
      - name: gl_entry_t
        description: General ledger lines.
        config:
          meta:
            key:
              - fdoc_nbr
              - univ_fiscal_yr
              - fin_coa_cd
              - account_nbr
              - sub_acct_nbr
              - fin_object_cd
              - fin_sub_obj_cd
              - fin_balance_typ_cd
              - fin_obj_typ_cd
              - univ_fiscal_prd_cd
              - fdoc_typ_cd
              - fs_origin_cd
              - trn_entr_seq_nbr
        columns:
          - {name: univ_fiscal_yr, data_type: integer}
          - {name: fin_coa_cd, data_type: text}
          - {name: account_nbr, data_type: text}
          - {name: sub_acct_nbr, data_type: text}
          - {name: fin_object_cd, data_type: text}
          - {name: fin_sub_obj_cd, data_type: text}
          - {name: fin_balance_typ_cd, data_type: text}
          - {name: fin_obj_typ_cd, data_type: text}
          - name: univ_fiscal_prd_cd
            data_type: text
            description: 01 to 13, BB opening, CB inception to date, AB annual closing.
          - {name: fdoc_typ_cd, data_type: text}
          - {name: fs_origin_cd, data_type: text}
          - {name: fdoc_nbr, data_type: text}
          - {name: trn_entr_seq_nbr, data_type: integer}
          - {name: trn_ldgr_entr_desc, data_type: text}
          - name: trn_ldgr_entr_amt
            data_type: numeric(19,2)
            config: {meta: {unreadable: keep}}
          - name: trn_debit_crdt_cd
            data_type: text
            description: D or C. Blank on a budget, which is on its object type's normal side.
          - {name: transaction_dt, data_type: timestamp}

      - name: gl_balance_t
        description: Kuali's own totals, signed towards the object type's normal side.
        config:
          meta:
            key:
              - univ_fiscal_yr
              - fin_coa_cd
              - account_nbr
              - sub_acct_nbr
              - fin_object_cd
              - fin_sub_obj_cd
              - fin_balance_typ_cd
              - fin_obj_typ_cd
        columns:
          - {name: univ_fiscal_yr, data_type: integer}
          - {name: fin_coa_cd, data_type: text}
          - {name: account_nbr, data_type: text}
          - {name: sub_acct_nbr, data_type: text}
          - {name: fin_object_cd, data_type: text}
          - {name: fin_sub_obj_cd, data_type: text}
          - {name: fin_balance_typ_cd, data_type: text}
          - {name: fin_obj_typ_cd, data_type: text}
          - {name: acln_annl_bal_amt, data_type: "numeric(19,2)"}
          - {name: fin_beg_bal_ln_amt, data_type: "numeric(19,2)"}
          - {name: contr_gr_bb_ac_amt, data_type: "numeric(19,2)"}
          - {name: mo1_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo2_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo3_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo4_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo5_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo6_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo7_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo8_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo9_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo10_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo11_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo12_acct_ln_amt, data_type: "numeric(19,2)"}
          - {name: mo13_acct_ln_amt, data_type: "numeric(19,2)"}

      - name: ca_account_t
        description: Accounts, which Quad calls cost collectors.
        config:
          meta:
            key: [fin_coa_cd, account_nbr]
        columns:
          - {name: fin_coa_cd, data_type: text}
          - {name: account_nbr, data_type: text}
          - {name: account_nm, data_type: text}
          - {name: org_cd, data_type: text}
          - {name: sub_fund_grp_cd, data_type: text}
          - {name: acct_closed_ind, data_type: text}

      - name: ca_org_t
        description: Organisations. The top one reports to itself.
        config:
          meta:
            key: [fin_coa_cd, org_cd]
        columns:
          - {name: fin_coa_cd, data_type: text}
          - {name: org_cd, data_type: text}
          - {name: org_nm, data_type: text}
          - {name: rpts_to_fin_coa_cd, data_type: text}
          - {name: rpts_to_org_cd, data_type: text}

      - name: ca_sub_fund_grp_t
        description: Sub-fund groups, which Quad calls fund types.
        config:
          meta:
            key: [sub_fund_grp_cd]
        columns:
          - {name: sub_fund_grp_cd, data_type: text}
          - {name: sub_fund_grp_desc, data_type: text}

      - name: ca_obj_type_t
        description: Object types, with their normal side and category.
        config:
          meta:
            key: [fin_obj_typ_cd]
        columns:
          - {name: fin_obj_typ_cd, data_type: text}
          - {name: fin_objtyp_dbcr_cd, data_type: text}
          - {name: acctg_ctgry_cd, data_type: text}

      - name: ca_object_code_t
        description: Object codes, which Quad calls GL accounts. Without it they are inferred.
        config:
          meta:
            key: [univ_fiscal_yr, fin_coa_cd, fin_object_cd]
            optional: true
        columns:
          - {name: univ_fiscal_yr, data_type: integer}
          - {name: fin_coa_cd, data_type: text}
          - {name: fin_object_cd, data_type: text}
          - {name: fin_obj_cd_nm, data_type: text}
          - {name: fin_obj_level_cd, data_type: text}
          - {name: fin_obj_typ_cd, data_type: text}

      - name: ca_obj_level_t
        description: Groups of object codes.
        config:
          meta:
            key: [fin_coa_cd, fin_obj_level_cd]
        columns:
          - {name: fin_coa_cd, data_type: text}
          - {name: fin_obj_level_cd, data_type: text}
          - {name: fin_obj_level_nm, data_type: text}

      - name: ld_labor_obj_t
        description: The object codes that carry salaries and fringe benefits.
        config:
          meta:
            key: [univ_fiscal_yr, fin_coa_cd, fin_object_cd]
        columns:
          - {name: univ_fiscal_yr, data_type: integer}
          - {name: fin_coa_cd, data_type: text}
          - {name: fin_object_cd, data_type: text}
