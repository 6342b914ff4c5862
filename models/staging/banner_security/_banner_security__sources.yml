sources:
  - name: banner_security
    description: >
      Banner's fund and organisation security. It is a system of its own, so that
      a revocation holds when the ledger cannot be loaded.
    schema: raw_banner_security
    config:
      enabled: "{{ ('banner_security' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Controller's office
        located_with: banner
        source_schema: fimsmgr
    tables:
      - name: fobprof
        description: Finance users. A master flag covers every fund, or every organisation.
        columns:
          - {name: fobprof_user_id, data_type: text}
          - {name: fobprof_master_fund_ind, data_type: text}
          - {name: fobprof_master_orgn_ind, data_type: text}

      - name: forusor
        description: Organisation grants. USER_ID is only the last editor, and is not loaded.
        columns:
          - {name: forusor_user_id_entered, data_type: text}
          - {name: forusor_coas_code, data_type: text}
          - {name: forusor_orgn_code, data_type: text}
          - {name: forusor_access_ind, data_type: text}

      - name: forusfn
        description: Grants of a fund or a fund type.
        columns:
          - {name: forusfn_user_id_entered, data_type: text}
          - {name: forusfn_coas_code, data_type: text}
          - {name: forusfn_fund_code, data_type: text}
          - {name: forusfn_ftyp_code, data_type: text}
          - {name: forusfn_access_ind, data_type: text}
