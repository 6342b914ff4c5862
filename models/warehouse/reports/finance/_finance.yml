models:
  - name: ledger_transactions
    description: >
      Which transactions make up this figure? One row for each ledger line, with the codes that
      other reports show.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: department_code, description: '{{ doc("ledger_todays_department_code") }}'}
      - {name: cost_collector_code, description: '{{ doc("cost_collector_code") }}'}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: fiscal_period, description: '{{ doc("fiscal_period") }}'}
      - {name: account_category, description: '{{ doc("account_category") }}'}
      - {name: gl_account_code, description: '{{ doc("gl_account_code") }}'}
      - {name: transaction_date, description: '{{ doc("transaction_date") }}'}
      - {name: document_type, description: '{{ doc("document_type") }}'}
      - {name: document_number, description: '{{ doc("document_number") }}'}
      - {name: line_id, description: '{{ doc("line_id") }}'}
      - name: description
        description: '{{ doc("line_description") }}'
        config: {meta: {made_from: payroll_description}}
      - name: budget_amount
        description: "The line's part of a budget, debit positive."
      - name: actual_amount
        description: "Its part of what was spent or received, debit positive."
      - name: committed_amount
        description: "Its part of the year's open commitments, those brought forward included."
      - name: brought_forward_amount
        description: "Its part of an opening balance, or of a grant's earlier years."

  - name: year_end_forecast
    description: >
      Where will spending end the year, and how does it compare with last year at the same period?
      One row for each department as it is today, and each month so far.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: department_code, description: '{{ doc("ledger_todays_department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: fiscal_period, description: '{{ doc("fiscal_period") }}'}
      - {name: is_latest_month, description: '{{ doc("ledger_is_latest_month") }}'}
      - {name: budget, description: '{{ doc("ledger_budget_to_date") }}'}
      - name: spent_to_date
        description: The year's expenses up to this period.
      - name: last_year_to_date
        description: Last year's expenses up to the same period.
      - name: last_year_total
        description: "All of last year's expenses, with its closing periods."
      - name: forecast
        description: >
          Spent to date, plus what last year spent after this period. With no last year, spent to
          date scaled to twelve months.
      - name: forecast_surplus
        description: Budget less forecast.

  - name: gift_balances
    description: >
      What is in each gift and endowment fund, by restriction? One row for each fund and fiscal
      year. The balances are null to a reader who may not see the fund's balance sheet.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - name: restriction
        description: "What the project's `gift_fund_types` calls the fund's type."
      - name: fund_code
        description: "The fund, or the collector where the source has no funds."
      - {name: fund_name, description: '{{ doc("fund_name") }}'}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - name: opening_balance
        description: Assets less liabilities when the year began.
      - name: income
        description: "The year's gifts and other revenue, as a positive amount."
      - {name: spent, description: '{{ doc("ledger_spent_in_year") }}'}
      - name: transferred_in
        description: "Transfers and entries to fund balance, in less out."
      - name: closing_balance
        description: "Assets less liabilities at the year's end, or so far."
