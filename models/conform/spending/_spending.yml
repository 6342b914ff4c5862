models:
  - name: spending_lines
    description: One row for each line of an office's file of transactions.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: spending_is_readable
            rule: amount <> 'NaN'
            severity: tag
            status: Corrupted
            advice: The amount is no number. Correct the file and send it again.
          - name: spending_has_an_amount
            column: amount
            required: true
            severity: tag
            status: Unknown
            advice: The line has no amount. Correct the file and send it again.
          - name: spending_has_a_date
            column: spent_on
            required: true
            severity: tag
            status: Unknown
            advice: The date is missing or is no date, so the line is in no month.
          - name: spending_date_is_possible
            column: spent_on
            between: ["1950-01-01", "2099-12-31"]
            severity: tag
            advice: The date is outside the calendar, so the line is in no month.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("spending_line_id") }}'
        config: &required {meta: {required: true}}
      - name: spent_on
        data_type: date
        description: '{{ doc("spent_on") }}'
        config: *required
      - name: department_code
        data_type: text
        description: '{{ doc("department_code") }}'
      - name: gl_account_code
        data_type: text
        description: '{{ doc("gl_account_code") }}'
      - name: vendor_code
        data_type: text
        description: '{{ doc("vendor_code") }}'
      - name: amount
        data_type: numeric
        description: '{{ doc("spending_amount") }}'
        config: *required
