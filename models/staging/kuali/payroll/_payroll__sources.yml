sources:
  - name: kuali
    schema: raw_kuali
    config:
      enabled: "{{ ('kuali' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Payroll office
        subjects: [payroll]
        files:
          name: "{table}.txt"
          delimiter: "|"
          quoted: false
          terminated: true
          timestamp_format: "%Y%m%d%H%M%S"
    tables:
      - name: ld_ldgr_bal_t
        description: Labour balances, by year, account, position and employee.
        config:
          meta:
            # Kuali's primary key names the employee, so it cannot appear in an error event.
            key: [obj_id]
            person: emplid
        columns:
          - {name: obj_id, data_type: text}
          - {name: univ_fiscal_yr, data_type: integer}
          - {name: fin_coa_cd, data_type: text}
          - {name: account_nbr, data_type: text}
          - {name: fin_object_cd, data_type: text}
          - {name: fin_balance_typ_cd, data_type: text}
          - {name: fin_obj_typ_cd, data_type: text}
          - {name: position_nbr, data_type: text}
          - {name: emplid, data_type: text}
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
