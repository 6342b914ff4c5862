models:
  # It has all the detail's keys but one, in far fewer rows.
  - name: fct_financial_balance
    columns:
      - name: cost_collector_key
        data_tests:
          - relationships: {arguments: {to: ref('dim_cost_collector'), field: cost_collector_key}}
      - name: gl_account_key
        data_tests:
          - relationships: {arguments: {to: ref('dim_gl_account'), field: gl_account_key}}
      - name: time_month_key
        data_tests:
          - relationships: {arguments: {to: ref('dim_time_month'), field: time_month_key}}

  - name: fct_financial_detail
    columns:
      - name: program_key
        data_tests:
          - relationships: {arguments: {to: ref('dim_program'), field: program_key}}
