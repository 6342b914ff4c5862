models:
  - name: financial_detail
    description: >
      One row for each ledger line that the reader may see. Each line has an amount in one
      column and zero in the rest. `actual_amount`, `budget_amount` and `commitment_amount` can
      be added over any years.
    columns:
      - &time_month_key
        name: time_month_key
        description: >
          Joins `time_month`. It is the fiscal year times 100 plus the period, so it sorts in
          time order.
      - &gl_account_key
        name: gl_account_key
        description: Joins `gl_account`.
      - &cost_collector_key
        name: cost_collector_key
        description: Joins `cost_collector` as it was on the transaction's date.
      - &current_cost_collector_key
        name: current_cost_collector_key
        description: Joins `cost_collector` as it is today.
      - name: program_key
        description: Joins `program`.
      - &audit_key
        name: audit_key
        description: Joins `audit`.
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("line_id") }}'}
      - {name: document_number, description: '{{ doc("document_number") }}'}
      - {name: document_type, description: '{{ doc("document_type") }}'}
      - {name: transaction_date, description: '{{ doc("transaction_date") }}'}
      - name: description
        description: '{{ doc("line_description") }}'
        config: {meta: {made_from: payroll_description}}
      - {name: activity_code, description: '{{ doc("activity_code") }}'}
      - {name: location_code, description: '{{ doc("location_code") }}'}
      - {name: sub_collector_code, description: '{{ doc("sub_collector_code") }}'}
      - {name: sub_account_code, description: '{{ doc("sub_account_code") }}'}
      - {name: balance_type_code, description: '{{ doc("balance_type_code") }}'}
      - {name: object_type_code, description: '{{ doc("object_type_code") }}'}
      - &actual_amount
        name: actual_amount
        description: Money received or spent in the period, debit positive.
      - &budget_amount
        name: budget_amount
        description: The original budget and its adjustments, debit positive.
      - &commitment_amount
        name: commitment_amount
        description: The change in orders and requisitions outstanding, debit positive.
      - &opening_actual_amount
        name: opening_actual_amount
        description: >
          The balance brought forward into period 0. Add it within one fiscal year only.
      - &opening_commitment_amount
        name: opening_commitment_amount
        description: >
          Commitments brought forward into period 0. Add it within one fiscal year only.
      - &inception_actual_amount
        name: inception_actual_amount
        description: >
          A grant's actuals in all earlier years, where the source gives them. Add it within one
          fiscal year only.
      - &inception_budget_amount
        name: inception_budget_amount
        description: >
          A grant's budget in all earlier years, where the source gives it. Add it within one
          fiscal year only.
      - &base_budget_amount
        name: base_budget_amount
        description: >
          The permanent budget that next year's starts from. It overlaps `budget_amount`.
      - &memo_amount
        name: memo_amount
        description: An amount of any other kind; the detail's `balance_type_code` says which.
      - name: original_currency
        description: The ledger's currency, if the amounts were converted from it.
      - name: original_amount
        description: The amount in that currency.
      - {name: date_key, description: '{{ doc("date_key") }}'}

  - name: financial_balance
    description: >
      `financial_detail` added up by period, version of the collector, account and audit key.
      Amounts are the period's movement. One row for each period, version of a collector, account
      and audit key.
    columns:
      - *time_month_key
      - *gl_account_key
      - *cost_collector_key
      - *current_cost_collector_key
      - name: period_end_cost_collector_key
        description: Joins `cost_collector` as it was on the period's last day.
      - name: year_end_cost_collector_key
        description: Joins `cost_collector` as it was, or is due to be, on the fiscal year's last day.
      - *audit_key
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - name: line_count
        description: The number of ledger lines added up.
      - *actual_amount
      - *budget_amount
      - *commitment_amount
      - *opening_actual_amount
      - *opening_commitment_amount
      - *inception_actual_amount
      - *inception_budget_amount
      - *base_budget_amount
      - *memo_amount

  - name: unposted_overhead
    description: >
      Overhead that a grant earned in a period, less what was posted in it. Added up since the grant
      began, it is what has still to be posted. The ERP has none of these lines. One row for each
      period, grant's collector and overhead account.
    columns:
      - *time_month_key
      - *gl_account_key
      - *cost_collector_key
      - *current_cost_collector_key
      - *audit_key
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - name: line_type
        description: Always `Calculated`, to tell these lines from posted ones in a union.
      - name: calculated_amount
        description: Earned less posted, debit positive.
