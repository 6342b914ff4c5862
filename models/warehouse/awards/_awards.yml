models:
  - name: award
    description: >
      One row for each award, as it is today.
    columns:
      - {name: award_key, description: '{{ doc("own_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: award_code, description: '{{ doc("award_code") }}'}
      - {name: award_name, description: '{{ doc("award_name") }}'}
      - {name: sponsor_award_number, description: '{{ doc("sponsor_award_number") }}'}
      - {name: award_status, description: '{{ doc("award_status") }}'}
      - {name: award_purpose, description: '{{ doc("award_purpose") }}'}
      - {name: starts_on, description: '{{ doc("award_starts_on") }}'}
      - {name: ends_on, description: '{{ doc("award_ends_on") }}'}
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}

  - name: sponsor
    description: >
      One row for each sponsor.
    columns:
      - {name: sponsor_key, description: '{{ doc("own_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: sponsor_name, description: '{{ doc("sponsor_name") }}'}
      - {name: sponsor_type, description: '{{ doc("sponsor_type") }}'}
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}

  - name: award_funding
    description: >
      One row for each award whose lead collector the reader may see. Its date is the award's first
      day, and its department the responsible one.
    columns:
      - {name: date_key, description: '{{ doc("date_key") }}'}
      - {name: award_key, description: '{{ doc("award_key") }}'}
      - {name: sponsor_key, description: '{{ doc("sponsor_key") }}'}
      - {name: person_key, description: '{{ doc("investigator_key") }}'}
      - {name: cost_collector_key, description: '{{ doc("cost_collector_key") }}'}
      - {name: current_cost_collector_key, description: '{{ doc("current_cost_collector_key") }}'}
      - {name: department_key, description: '{{ doc("department_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: funding_amount, description: '{{ doc("award_funding") }}'}
      - {name: direct_funding_amount, description: '{{ doc("award_direct_funding") }}'}
      - {name: overhead_funding_amount, description: '{{ doc("award_overhead_funding") }}'}
      - {name: maximum_funding_amount, description: '{{ doc("award_maximum_funding") }}'}

  - name: award_collector
    description: >
      One row for each award and each of its collectors. An award with none has one row, with
      collector -1. Its date is the award's first day.
    columns:
      - {name: award_key, description: '{{ doc("award_key") }}'}
      - {name: sponsor_key, description: '{{ doc("sponsor_key") }}'}
      - {name: person_key, description: '{{ doc("investigator_key") }}'}
      - {name: cost_collector_key, description: '{{ doc("cost_collector_key") }}'}
      - {name: current_cost_collector_key, description: '{{ doc("current_cost_collector_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - name: collector_count
        description: "How many rows the award has here, with those that the reader may not see."
      - name: is_lead
        description: This collector holds the award's funding. Each award has one.
      - name: is_shared
        description: The collector serves another award too.
      - name: has_spending
        description: The collector's spending goes to this award. Filter on it before joining the ledger.

  - name: award_spending
    description: >
      One row for each row of `financial_balance` that has actual expenses on an award's collector.
      None is here twice.
    columns:
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: award_key, description: '{{ doc("award_key") }}'}
      - {name: sponsor_key, description: '{{ doc("sponsor_key") }}'}
      - {name: person_key, description: '{{ doc("investigator_key") }}'}
      - {name: cost_collector_key, description: '{{ doc("cost_collector_key") }}'}
      - {name: current_cost_collector_key, description: '{{ doc("current_cost_collector_key") }}'}
      - {name: gl_account_key, description: '{{ doc("gl_account_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - name: is_overhead
        description: "The account is one that `overhead_rates.csv` names for overhead."
      - name: spent_amount
        description: What was spent in the period.
