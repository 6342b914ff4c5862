models:
  - name: activity
    description: One row for each line of this member's facts.
    columns:
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: department_key, description: '{{ doc("department_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: gl_account_key, description: '{{ doc("gl_account_key") }}'}
      - {name: line_id, description: What the source calls the line.}
      - {name: activity_date, description: The day that it counts on.}
      - {name: measure, description: '{{ doc("conformed_measure") }}'}
      - {name: amount, description: '{{ doc("conformed_amount") }}'}
  - name: activity_summary
    description: One row for each month, department, account category and measure.
    columns:
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: department_key, description: '{{ doc("department_key") }}'}
      - {name: account_category, description: '{{ doc("account_category") }}'}
      - {name: measure, description: '{{ doc("conformed_measure") }}'}
      - {name: amount, description: '{{ doc("conformed_amount") }}'}
  - name: unreleased_code
    description: One row for each code that a fact uses and no release has. The authority reads it.
    columns:
      - {name: dimension, description: '{{ doc("released_dimension") }}'}
      - {name: source_system, description: The authority's system that the code is thought to be from.}
      - {name: code, description: "The code, or a month as YYYY-MM."}
