models:
  - name: pay_distribution
    description: One row for each charge of a person's pay to an account, or each period of a labour balance.
    columns:
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: date_key, description: '{{ doc("date_key") }}'}
      - {name: cost_collector_key, description: '{{ doc("cost_collector_key") }}'}
      - {name: current_cost_collector_key, description: '{{ doc("current_cost_collector_key") }}'}
      - {name: gl_account_key, description: '{{ doc("gl_account_key") }}'}
      - {name: program_key, description: '{{ doc("pay_program_key") }}'}
      - {name: person_key, description: '{{ doc("person_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("record_id") }}'}
      - {name: document_number, description: '{{ doc("pay_document_number") }}'}
      - {name: position_code, description: '{{ doc("job_position_code") }}'}
      - {name: pay_type, description: '{{ doc("pay_type") }}'}
      - {name: earnings_code, description: '{{ doc("pay_earnings_code") }}'}
      - {name: is_adjustment, description: '{{ doc("pay_is_adjustment") }}'}
      - {name: measure, description: '{{ doc("pay_measure") }}'}
      - {name: hours_paid, description: '{{ doc("pay_hours") }}'}
      - {name: pay_amount, description: '{{ doc("pay_amount") }}'}
      - {name: unposted_pay_amount, description: '{{ doc("pay_unposted_amount") }}'}
      - {name: committed_pay_amount, description: '{{ doc("pay_committed_amount") }}'}
      - {name: other_amount, description: '{{ doc("pay_other_amount") }}'}

  - name: job_funding
    description: >
      One row for each account's share of a job, and span of days in which its funding stays the
      same.
    columns:
      - {name: cost_collector_key, description: '{{ doc("cost_collector_key") }}'}
      - {name: current_cost_collector_key, description: '{{ doc("current_cost_collector_key") }}'}
      - {name: gl_account_key, description: '{{ doc("gl_account_key") }}'}
      - {name: program_key, description: '{{ doc("pay_program_key") }}'}
      - {name: person_key, description: '{{ doc("person_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("record_id") }}'}
      - {name: position_code, description: '{{ doc("job_position_code") }}'}
      - {name: job_suffix, description: '{{ doc("job_suffix") }}'}
      - {name: starts_on, description: '{{ doc("job_starts_on") }}'}
      - {name: ends_on, description: '{{ doc("job_ends_on") }}'}
      - {name: share_percent, description: '{{ doc("pay_share_percent") }}'}
