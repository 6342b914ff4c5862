models:
  - name: spending
    description: One row for each line of an office's file of transactions.
    columns:
      - {name: date_key, description: '{{ doc("date_key") }}'}
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: department_key, description: '{{ doc("department_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: gl_account_key, description: '{{ doc("gl_account_key") }}'}
      - {name: vendor_key, description: '{{ doc("vendor_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("spending_line_id") }}'}
      - {name: amount, description: '{{ doc("spending_amount") }}'}
