models:
  - name: telephone_charges
    description: One row for each call, and for each month's rental of a line.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: charge_is_readable
            rule: amount <> 'NaN'
            severity: tag
            status: Corrupted
            advice: The amount is no number. Send the file again.
          - name: charge_has_a_date
            column: charged_on
            required: true
            severity: tag
            status: Unknown
            advice: The charge has no date, so it is in no month.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("record_id") }}'
        config: {meta: {required: true}}
      - name: invoice_number
        data_type: text
        description: '{{ doc("carrier_invoice_number") }}'
      - name: charged_on
        data_type: date
        description: '{{ doc("charged_on") }}'
        config: {meta: {required: true}}
      - name: charge_type
        data_type: text
        description: '{{ doc("charge_type") }}'
        config: {meta: {required: true}}
      - name: extension
        data_type: text
        description: '{{ doc("extension") }}'
      - name: number_called
        data_type: text
        description: '{{ doc("number_called") }}'
      - name: minutes
        data_type: numeric
        description: '{{ doc("call_minutes") }}'
      - name: amount
        data_type: numeric
        description: '{{ doc("charge_amount") }}'
        config: {meta: {required: true}}
      - name: person_code
        data_type: text
        description: '{{ doc("person_code") }}'
      - name: cost_collector_code
        data_type: text
        description: '{{ doc("cost_collector_code") }}'
        config: {meta: {required: true}}

  - name: telephone_invoices
    description: One row for each of the carrier's invoices.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: invoice_number
        data_type: text
        description: '{{ doc("carrier_invoice_number") }}'
        config: {meta: {required: true}}
      - name: amount
        data_type: numeric
        description: '{{ doc("charge_amount") }}'
        config: {meta: {required: true}}
