models:
  - name: pay_lines
    description: One row for each charge of a person's pay to an account, or each period of a labour balance.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: pay_has_a_measure
            column: measure
            required: true
            severity: hold
            advice: It may be a deduction, so it is held back. Add its rule class or balance type to the system's seed.
          - name: pay_has_a_period
            rule: fiscal_year is not null and fiscal_period is not null
            severity: tag
            status: Unknown
            advice: The pay is in no month. Give it a date.
          - name: pay_has_an_amount
            rule: coalesce(amount <> 'NaN', false)
            severity: tag
            status: Corrupted
            advice: The amount is missing or is no number.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("record_id") }}'
        config: {meta: {required: true}}
      - name: document_number
        data_type: text
        description: '{{ doc("pay_document_number") }}'
        config: {meta: {required: true}}
      - name: person_code
        data_type: text
        description: '{{ doc("person_code") }}'
        config: {meta: {required: true}}
      - name: position_code
        data_type: text
        description: '{{ doc("job_position_code") }}'
      - name: fiscal_year
        data_type: integer
        description: '{{ doc("fiscal_year") }}'
        config: {meta: {required: true}}
      - name: fiscal_period
        data_type: integer
        description: '{{ doc("fiscal_period") }}'
        config: {meta: {required: true}}
      - name: paid_on
        data_type: date
        description: '{{ doc("pay_paid_on") }}'
      - name: cost_collector_code
        data_type: text
        description: '{{ doc("cost_collector_code") }}'
        config: {meta: {required: true}}
      - name: gl_account_code
        data_type: text
        description: '{{ doc("gl_account_code") }}'
        config: {meta: {required: true}}
      - name: program_code
        data_type: text
        description: '{{ doc("program_code") }}'
      - name: activity_code
        data_type: text
        description: '{{ doc("activity_code") }}'
      - name: location_code
        data_type: text
        description: '{{ doc("location_code") }}'
      - name: pay_type
        data_type: text
        description: '{{ doc("pay_type") }}'
      - name: earnings_code
        data_type: text
        description: '{{ doc("pay_earnings_code") }}'
      - name: is_adjustment
        data_type: boolean
        description: '{{ doc("pay_is_adjustment") }}'
      - name: measure
        data_type: text
        description: '{{ doc("pay_measure") }}'
        config: {meta: {required: true}}
      - name: hours
        data_type: numeric
        description: '{{ doc("pay_hours") }}'
      - name: amount
        data_type: numeric
        description: '{{ doc("pay_line_amount") }}'
        config: {meta: {required: true}}

  - name: funding_shares
    description: One row for each account's share of a job, and span of days in which its funding stays the same.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: funding_has_dates
            rule: coalesce(starts_on <= ends_on, false)
            severity: hold
            advice: The funding has no effective date, or ends before it.
          - name: share_is_possible
            rule: coalesce(share_percent between 0 and 100, false)
            severity: tag
            advice: Give the account a share from 0 to 100 percent.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("record_id") }}'
        config: {meta: {required: true}}
      - name: person_code
        data_type: text
        description: '{{ doc("person_code") }}'
        config: {meta: {required: true}}
      - name: position_code
        data_type: text
        description: '{{ doc("job_position_code") }}'
      - name: job_suffix
        data_type: text
        description: '{{ doc("job_suffix") }}'
      - name: cost_collector_code
        data_type: text
        description: '{{ doc("cost_collector_code") }}'
        config: {meta: {required: true}}
      - name: gl_account_code
        data_type: text
        description: '{{ doc("gl_account_code") }}'
      - name: program_code
        data_type: text
        description: '{{ doc("program_code") }}'
      - name: starts_on
        data_type: date
        description: '{{ doc("job_starts_on") }}'
        config: {meta: {required: true}}
      - name: ends_on
        data_type: date
        description: '{{ doc("job_ends_on") }}'
        config: {meta: {required: true}}
      - name: share_percent
        data_type: numeric
        description: '{{ doc("pay_share_percent") }}'
        config: {meta: {required: true}}

  - name: pay_totals
    description: The source's own figures that actual pay must add up to, by document and accounting string.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: document_number
        data_type: text
        description: '{{ doc("pay_document_number") }}'
        config: {meta: {required: true}}
      - name: paid_on
        data_type: date
        description: '{{ doc("pay_paid_on") }}'
      - name: cost_collector_code
        data_type: text
        description: '{{ doc("cost_collector_code") }}'
        config: {meta: {required: true}}
      - name: gl_account_code
        data_type: text
        description: '{{ doc("gl_account_code") }}'
        config: {meta: {required: true}}
      - name: program_code
        data_type: text
        description: '{{ doc("program_code") }}'
      - name: activity_code
        data_type: text
        description: '{{ doc("activity_code") }}'
      - name: location_code
        data_type: text
        description: '{{ doc("location_code") }}'
      - name: amount
        data_type: numeric
        description: '{{ doc("pay_line_amount") }}'
        config: {meta: {required: true}}
