sources:
  - name: telephone
    description: The telephone office's files. Their codes are those of the project's `home_system`.
    schema: raw_telephone
    config:
      enabled: "{{ ('telephone' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Telephone office
        files: {tidy: true}
    tables:
      - name: charges
        description: One row for each call, and for each month's rental of a line.
        config:
          meta:
            key: [charge_id]
            indexes: [[invoice_number]]
            files: {name: "charges*"}
            person: person_code
        columns:
          - {name: charge_id, data_type: text}
          - {name: invoice_number, data_type: text}
          - {name: charged_on, data_type: date}
          - {name: charge_type, data_type: text, description: "`call` or `line`."}
          - {name: extension, data_type: text, config: &personal {meta: {personal: true}}}
          - {name: number_called, data_type: text, config: *personal}
          - {name: minutes, data_type: numeric}
          - {name: amount, data_type: "numeric(17,2)", config: {meta: {unreadable: keep}}}
          - {name: person_code, data_type: text}
          - {name: cost_collector_code, data_type: text}

      - name: invoices
        description: The carrier's invoices, which the charges must add up to.
        config:
          meta:
            key: [invoice_number]
            optional: true
        columns:
          - {name: invoice_number, data_type: text}
          - {name: amount, data_type: "numeric(17,2)"}
