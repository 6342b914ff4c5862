models:
  - name: award_balances
    description: >
      What is left of each award, how fast is it being spent, and when will it run out? One row for
      each award whose lead collector the reader may see.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: award_code, description: '{{ doc("award_code") }}'}
      - {name: award_name, description: '{{ doc("award_name") }}'}
      - {name: sponsor_name, description: '{{ doc("sponsor_name") }}'}
      - name: investigator_name
        description: '{{ doc("investigator_name") }}'
        config: {meta: {made_from: person_name}}
      - {name: department_code, description: '{{ doc("award_department_code") }}'}
      - {name: starts_on, description: '{{ doc("award_starts_on") }}'}
      - {name: ends_on, description: '{{ doc("award_ends_on") }}'}
      - {name: as_of_month, description: '{{ doc("award_as_of_month") }}'}
      - {name: funding, description: '{{ doc("award_funding") }}'}
      - name: spent
        description: "Expenses since inception, posted overhead included."
      - {name: committed, description: '{{ doc("ledger_committed") }}'}
      - {name: available, description: '{{ doc("award_available") }}'}
      - name: unposted_overhead
        description: Overhead that has been earned and is not yet posted.
      - name: available_after_overhead
        description: What will be available once that is posted.
      - name: monthly_burn_rate
        description: >
          Average spending in the `burn_rate_months` before `as_of_month`, or in as many as the
          award and the ledger have had. Null until the award has had a whole month.
      - {name: run_out_date, description: '{{ doc("award_run_out_date") }}'}
      - {name: caveat, description: '{{ doc("award_caveat") }}'}

  - name: awards_at_risk
    description: >
      Which awards are overspent, end within 90 days, or will run out before they end? One row for
      each such award.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: award_code, description: '{{ doc("award_code") }}'}
      - {name: award_name, description: '{{ doc("award_name") }}'}
      - name: investigator_name
        description: '{{ doc("investigator_name") }}'
        config: {meta: {made_from: person_name}}
      - {name: department_code, description: '{{ doc("award_department_code") }}'}
      - {name: as_of_month, description: '{{ doc("award_as_of_month") }}'}
      - {name: ends_on, description: '{{ doc("award_ends_on") }}'}
      - {name: available, description: '{{ doc("award_available") }}'}
      - {name: run_out_date, description: '{{ doc("award_run_out_date") }}'}
      - name: is_overspent
        description: Spending and commitments exceed the funding.
      - name: is_ending
        description: "The award ends in `as_of_month`, or in the 90 days after it."
      - name: runs_out_early
        description: The run-out date is before the award's end.
      - {name: caveat, description: '{{ doc("award_caveat") }}'}

  - name: investigator_funds
    description: >
      What can an investigator spend? One row for each collector of each award that has not ended,
      with its budget for the present fiscal year.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - name: investigator_name
        description: '{{ doc("investigator_name") }}'
        config: {meta: {made_from: person_name}}
      - {name: login, description: '{{ doc("login") }}'}
      - {name: person_key, description: '{{ doc("investigator_key") }}'}
      - {name: award_code, description: '{{ doc("award_code") }}'}
      - {name: award_name, description: '{{ doc("award_name") }}'}
      - {name: ends_on, description: '{{ doc("award_ends_on") }}'}
      - {name: cost_collector_code, description: '{{ doc("cost_collector_code") }}'}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: unspent_brought_forward, description: '{{ doc("ledger_unspent_brought_forward") }}'}
      - name: budget
        description: The year's expense budget with its adjustments.
      - {name: spent, description: '{{ doc("ledger_spent_in_year") }}'}
      - {name: committed, description: '{{ doc("ledger_committed") }}'}
      - name: available
        description: "Brought forward plus budget, less spent and committed."

  - name: research_spending
    description: >
      What was spent on awards, and what overhead recovered, by sponsor and unit? One row for each
      fiscal year, sponsor, purpose, fund type and department as it is today.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: sponsor_name, description: '{{ doc("sponsor_name") }}'}
      - {name: sponsor_type, description: '{{ doc("sponsor_type") }}'}
      - {name: award_purpose, description: '{{ doc("award_purpose") }}'}
      - {name: fund_type, description: '{{ doc("fund_type") }}'}
      - {name: school_name, description: '{{ doc("school_name") }}'}
      - {name: department_code, description: '{{ doc("ledger_todays_department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - name: direct_spending
        description: Expenses other than overhead.
      - name: overhead_recovered
        description: Overhead that was posted to the awards.
      - name: total_spending
        description: Both together.
