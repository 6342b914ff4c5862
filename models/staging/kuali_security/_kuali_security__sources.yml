sources:
  - name: kuali_security
    description: >
      Who answers for each Kuali account. It is a system of its own, so that a
      revocation holds when the ledger cannot be loaded.
    schema: raw_kuali_security
    config:
      enabled: "{{ ('kuali_security' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Controller's office
        located_with: kuali
        files:
          name: "{table}.txt"
          delimiter: "|"
          quoted: false
          terminated: true
          timestamp_format: "%Y%m%d%H%M%S"
    tables:
      - name: ca_account_t
        description: Each account's fiscal officer, supervisor and manager.
        config:
          meta:
            key: [fin_coa_cd, account_nbr]
        columns:
          - {name: fin_coa_cd, data_type: text}
          - {name: account_nbr, data_type: text}
          - {name: acct_fsc_ofc_uid, data_type: text}
          - {name: acct_spvsr_unvl_id, data_type: text}
          - {name: acct_mgr_unvl_id, data_type: text}

      - name: ca_acct_delegate_t
        description: Delegates, one row for each type of document.
        columns:
          - {name: fin_coa_cd, data_type: text}
          - {name: account_nbr, data_type: text}
          - {name: acct_dlgt_unvl_id, data_type: text}
          - {name: acct_dlgt_actv_cd, data_type: text}
          - {name: acct_dlgt_start_dt, data_type: timestamp}

      - name: krim_prncpl_t
        description: Rice's principals. Without it, a login is named by the principal's id.
        config:
          meta:
            key: [prncpl_id]
            optional: true
        columns:
          - {name: prncpl_id, data_type: text}
          - {name: prncpl_nm, data_type: text}
          - {name: actv_ind, data_type: text}
