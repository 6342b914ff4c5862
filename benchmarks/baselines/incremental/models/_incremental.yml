sources:
  # The fact before tonight's lines. A ref() would make a cycle.
  - name: last_night
    schema: "{{ target.schema }}"
    tables:
      - name: fct_financial_detail

models:
  - name: changed_lines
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
      - name: program_key
        data_tests:
          - relationships: {arguments: {to: ref('dim_program'), field: program_key}}
