unit_tests:
  - name: no_line_is_dropped_and_opening_balances_stay_apart
    model: fct_financial_detail
    given:
      - input: ref('ledger_lines')
        format: csv
        rows: |
          source_system,line_id,fiscal_year,fiscal_period,transaction_date,cost_collector_code,measure,amount
          s,before move,2026,14,2026-06-29,C,actual,1
          s,after move,2026,14,2026-06-30,C,actual,2
          s,undated,2026,14,,C,opening_actual,3
          s,stranger,2026,77,2026-06-30,X,actual,
      - input: ref('dim_time_month')
        rows:
          - {time_month_key: 202614, fiscal_year: 2026, fiscal_period: 14, end_date: 2026-06-30}
      - input: ref('dim_cost_collector')
        format: csv
        rows: |
          cost_collector_key,source_system,cost_collector_code,valid_from,valid_to
          1,s,C,1900-01-01,2026-06-29
          2,s,C,2026-06-30,9999-12-31
      - {input: ref('dim_gl_account'), rows: []}
      - {input: ref('dim_program'), rows: []}
      - {input: ref('dim_audit'), rows: []}
      - {input: ref('dim_conversion'), rows: []}
      - {input: ref('amount_norms'), rows: []}
    expect:
      format: csv
      rows: |
        line_id,time_month_key,cost_collector_key,actual_amount,opening_actual_amount
        before move,202614,1,1,0.00
        after move,202614,2,2,0.00
        undated,202614,2,0.00,3
        stranger,0,0,,0.00
