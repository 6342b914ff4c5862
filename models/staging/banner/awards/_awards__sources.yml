sources:
  - name: banner
    schema: raw_banner
    config:
      enabled: "{{ ('banner' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Office of sponsored programs
        source_schema: fimsmgr
        subjects: [awards]
    tables:
      - name: frbgrnt
        description: Grants. The ledger reaches one through FTVFUND's grant code.
        config:
          meta:
            key: [frbgrnt_code]
        columns:
          - {name: frbgrnt_code, data_type: text}
          - {name: frbgrnt_coas_code, data_type: text}
          - {name: frbgrnt_title, data_type: text}
          - {name: frbgrnt_agency_pidm, data_type: integer}
          - {name: frbgrnt_pi_pidm, data_type: integer}
          - {name: frbgrnt_orgn_code_resp_office, data_type: text}
          - {name: frbgrnt_project_start_date, data_type: timestamp}
          - {name: frbgrnt_project_end_date, data_type: timestamp}
          - {name: frbgrnt_status_code, data_type: text}
          - {name: frbgrnt_cum_funding_amt, data_type: "numeric(17,2)"}
          - {name: frbgrnt_max_funding_amt, data_type: "numeric(17,2)"}
          - {name: frbgrnt_sponsor_id, data_type: text}
