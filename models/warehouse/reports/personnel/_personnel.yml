models:
  - name: headcount_by_month
    description: >
      How many people and FTE did we have at each month's end, how many came and went, and how many
      positions stood empty? For each department as it is today, without those under it. One row for
      each department and month.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: month_end, description: '{{ doc("staff_month_end") }}'}
      - {name: headcount, description: '{{ doc("staff_headcount") }}'}
      - {name: fte, description: '{{ doc("staff_fte") }}'}
      - {name: hires, description: '{{ doc("staff_hires") }}'}
      - {name: leavers, description: '{{ doc("staff_leavers") }}'}
      - {name: vacancies, description: '{{ doc("staff_vacancies") }}'}
