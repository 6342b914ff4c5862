models:
  - name: people_paid_from_account
    description: >
      Who is paid from this account, at what share, and until when? One row for each job, account
      and unbroken spell at one share. For a day's answer, keep the rows whose dates include it.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: cost_collector_code, description: '{{ doc("cost_collector_code") }}'}
      - {name: cost_collector_name, description: '{{ doc("cost_collector_name") }}'}
      - {name: gl_account_code, description: '{{ doc("gl_account_code") }}'}
      - {name: person_code, description: '{{ doc("person_code") }}'}
      - {name: person_name, description: '{{ doc("person_name") }}'}
      - {name: position_code, description: '{{ doc("job_position_code") }}'}
      - {name: job_suffix, description: '{{ doc("job_suffix") }}'}
      - {name: share_percent, description: '{{ doc("pay_share_percent") }}'}
      - {name: starts_on, description: '{{ doc("job_starts_on") }}'}
      - {name: ends_on, description: '{{ doc("job_ends_on") }}'}
