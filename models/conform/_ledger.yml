models:
  - name: ledger_lines
    description: >
      One row for each ledger line that says something new. A system leaves out
      the lines that only repeat others, such as control accounts.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: amount_is_readable
            rule: amount <> 'NaN'
            severity: tag
            status: Corrupted
            advice: The amount is no number. Enter it again.
          - name: amount_has_arrived
            rule: amount is not null or transaction_date is not null
            severity: tag
            status: Not yet available
            advice: The line has neither an amount nor a date. Finish posting its document.
          - name: amount_is_given
            rule: amount is not null or transaction_date is null
            severity: tag
            status: Unknown
            advice: The line has no amount. Enter one, or delete the line.
          - name: amount_is_possible
            column: amount
            between: [-999999999999.99, 999999999999.99]
            severity: hold
            advice: The amount is a trillion or more. Reverse the document and post it again.
          - name: date_is_possible
            column: transaction_date
            between: ["1950-01-01", "2099-12-31"]
            severity: tag
            advice: The document's date is out of range. Correct its year.
          - name: period_is_possible
            column: fiscal_period
            between: [0, 16]
            severity: tag
            advice: The line is in no fiscal period. Post it to one.
          - name: year_is_known
            column: fiscal_year
            required: true
            severity: stop
            advice: The line's fiscal year is not in the calendar. Add the year, or correct the line.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("line_id") }}'
        config: &required {meta: {required: true}}
      - name: document_number
        data_type: text
        description: '{{ doc("document_number") }}'
        # An index finds lines by it, which an override would prevent.
        config: {meta: {required: true, fixed: true}}
      - name: document_type
        data_type: text
        description: '{{ doc("document_type") }}'
      - name: fiscal_year
        data_type: integer
        description: '{{ doc("fiscal_year") }}'
        config: *required
      - name: fiscal_period
        data_type: integer
        description: '{{ doc("fiscal_period") }}'
        config: *required
      - name: transaction_date
        data_type: date
        description: '{{ doc("transaction_date") }}'
      - name: cost_collector_code
        data_type: text
        description: '{{ doc("cost_collector_code") }}'
        config: *required
      - name: gl_account_code
        data_type: text
        description: '{{ doc("gl_account_code") }}'
        config: *required
      - name: program_code
        data_type: text
        description: '{{ doc("program_code") }}'
      - name: activity_code
        data_type: text
        description: '{{ doc("activity_code") }}'
      - name: location_code
        data_type: text
        description: '{{ doc("location_code") }}'
      - name: sub_collector_code
        data_type: text
        description: '{{ doc("sub_collector_code") }}'
      - name: sub_account_code
        data_type: text
        description: '{{ doc("sub_account_code") }}'
      - name: balance_type_code
        data_type: text
        description: '{{ doc("balance_type_code") }}'
      - name: object_type_code
        data_type: text
        description: '{{ doc("object_type_code") }}'
      - name: description
        data_type: text
        description: '{{ doc("line_description") }}'
      - name: is_payroll
        data_type: boolean
        description: Whether its text or document could name someone who was paid.
      - name: measure
        data_type: text
        description: '{{ doc("measure") }}'
        config: *required
      - name: amount
        data_type: numeric
        description: Debit positive, with two decimals, in the ledger's own currency.
        config: *required

  - name: ledger_totals
    description: >
      The ERP's own summary ledgers, which the star must equal. They must not be
      worked out from the lines. A cell may be given in several rows, which are added.
      A system listed under `own_totals` gives its differences in `system_differences` instead.
    columns:
      - {name: source_system, data_type: text}
      - {name: fiscal_year, data_type: integer, config: *required}
      - {name: fiscal_period, data_type: integer, config: *required}
      - {name: cost_collector_code, data_type: text, config: *required}
      - {name: gl_account_code, data_type: text, config: *required}
      - {name: measure, data_type: text, config: *required}
      - name: amount
        data_type: numeric
        description: The movement in the period, debit positive.
        config: *required

  - name: system_differences
    description: What the checks that only one system needs have found. Each stops publishing.
    columns:
      - {name: source_system, data_type: text}
      - {name: check_name, data_type: text, config: *required}
      - {name: record_key, data_type: text, config: *required}
      - {name: difference, data_type: numeric, config: *required}
