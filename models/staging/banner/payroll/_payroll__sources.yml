sources:
  - name: banner
    schema: raw_banner
    config:
      enabled: "{{ ('banner' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Payroll office
        source_schema: posnctl
        subjects: [payroll]
    tables:
      - name: nhrdist
        description: Pay by person and accounting string. The deduction code is never loaded.
        config:
          meta:
            key: [nhrdist_surrogate_id]
            person: nhrdist_pidm
            changes:
              when: banner_cheap_changes
              # A row gets its document, in place, when it is interfaced to finance.
              sequence: {column: nhrdist_surrogate_id, not_final: nhrdist_doc_code is null}
              control_total:
                by: [nhrdist_fisc_code, nhrdist_fund_code, nhrdist_orgn_code, nhrdist_acct_code]
                sum: [nhrdist_amt]
        columns:
          - {name: nhrdist_surrogate_id, data_type: bigint}
          - {name: nhrdist_pidm, data_type: integer}
          - {name: nhrdist_posn, data_type: text}
          - {name: nhrdist_seq_no, data_type: integer, description: "0 the original, then adjustments."}
          - {name: nhrdist_fisc_code, data_type: text, description: "The fiscal year, in four digits."}
          - {name: nhrdist_trans_date, data_type: timestamp}
          - {name: nhrdist_doc_code, data_type: text, description: The ledger's document.}
          - {name: nhrdist_rucl_code, data_type: text, description: See the seed banner_pay_rules.}
          - {name: nhrdist_coas_code, data_type: text}
          - {name: nhrdist_fund_code, data_type: text}
          - {name: nhrdist_orgn_code, data_type: text}
          - {name: nhrdist_acct_code, data_type: text}
          - {name: nhrdist_prog_code, data_type: text}
          - {name: nhrdist_actv_code, data_type: text}
          - {name: nhrdist_locn_code, data_type: text}
          - {name: nhrdist_earn_code, data_type: text, config: {meta: {personal: true}}}
          - {name: nhrdist_hrs, data_type: numeric}
          - {name: nhrdist_amt, data_type: "numeric(17,2)"}
          - {name: nhrdist_dr_cr_ind, data_type: text, description: "D or C; on encumbrances and budgets, + or -."}

      - name: nbrjlbd
        description: Job funding. The rows of one effective date replace all of the job's earlier ones.
        config:
          meta:
            # With the job in the key, a row that moves to another job leaves a tombstone in the first.
            key: [nbrjlbd_pidm, nbrjlbd_posn, nbrjlbd_suff, nbrjlbd_surrogate_id]
            indexes: [[nbrjlbd_pidm]]
            person: nbrjlbd_pidm
        columns:
          - {name: nbrjlbd_surrogate_id, data_type: bigint}
          - {name: nbrjlbd_pidm, data_type: integer}
          - {name: nbrjlbd_posn, data_type: text}
          - {name: nbrjlbd_suff, data_type: text}
          - {name: nbrjlbd_effective_date, data_type: timestamp}
          - {name: nbrjlbd_coas_code, data_type: text}
          - {name: nbrjlbd_fund_code, data_type: text}
          - {name: nbrjlbd_orgn_code, data_type: text}
          - {name: nbrjlbd_acct_code, data_type: text}
          - {name: nbrjlbd_prog_code, data_type: text}
          - {name: nbrjlbd_percent, data_type: numeric}
