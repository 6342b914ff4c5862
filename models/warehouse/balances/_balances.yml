models:
  - name: ledger_period
    description: >
      One row for each system and period, from the first that its ledger uses to the last: every
      month, and the opening and closing periods that have lines.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: fiscal_period, description: '{{ doc("fiscal_period") }}'}
      - name: period_name
        description: "The period's label, as in `time_month`."
      - name: start_date
        description: The period's first day.
      - name: end_date
        description: The period's last day.
      - name: ledger_start_date
        description: The first day of the system's first period.
      - {name: is_latest_month, description: '{{ doc("ledger_is_latest_month") }}'}
      - name: has_begun
        description: "The period is the latest month, or before it."

  - name: period_balance
    description: >
      One row for each collector, account and `ledger_period`, with no gaps, from the first year in
      which the collector used the account. Debits are positive. Only `month_amount` can be added
      over periods.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: current_cost_collector_key, description: '{{ doc("current_cost_collector_key") }}'}
      - {name: cost_collector_code, description: '{{ doc("cost_collector_code") }}'}
      - {name: department_code, description: '{{ doc("ledger_todays_department_code") }}'}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: fiscal_period, description: '{{ doc("fiscal_period") }}'}
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: gl_account_key, description: '{{ doc("gl_account_key") }}'}
      - name: month_amount
        description: The period's actuals.
      - name: year_to_date_amount
        description: "The year's actuals up to this period, without any opening balance."
      - name: since_inception_amount
        description: >
          All actuals up to this period, with those that the source brings forward. On a balance-
          sheet account, the balance.
      - {name: budget, description: '{{ doc("ledger_budget_to_date") }}'}
      - {name: committed, description: '{{ doc("ledger_committed") }}'}
      - name: available
        description: Budget less year to date less committed.
      - {name: unspent_brought_forward, description: '{{ doc("ledger_unspent_brought_forward") }}'}
