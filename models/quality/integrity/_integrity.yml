# Each check compares only the slices that changed, and keeps what it found in
# the rest. `quad verify` has them compare all history.
models:
  - name: line_differences
    description: Raw to star. Each line that the star lacks, has in excess, or has another amount for.

  - name: balance_differences
    description: Star to aggregate. Each balance that its detail does not add up to.

  - name: ledger_differences
    description: >
      Star to the ERP's totals. Each period, collector, account and measure for
      which they differ.

  - name: unbalanced_funds
    description: Each fund and period whose debits and credits differ.

  - name: amounts_set_aside
    description: What screens have held back, or overrides have taken away, from each of the ERP's totals.

  - name: finance_differences
    description: What the ledger's checks have found.

  - name: all_differences
    description: What every check has found, as the warehouse's figure less the other.

  - name: reconciled_differences
    description: Each difference, and whether a held line, an override or an acceptance explains it.

  - name: check_results
    description: How many differences each check has, without their amounts.

  - name: unexplained_differences
    description: The differences that stop publishing.
    data_tests:
      - is_empty:
          name: star_equals_raw
          description: >
            `quad errors` says where. The star was edited, or one of its rules
            is wrong; `dbt build --full-refresh` compares it whole.
          config:
            where: rule = 'star_equals_raw'
      - is_empty:
          name: balances_equal_detail
          description: >
            `quad errors` says where. The aggregate was edited, or one of its
            rules is wrong; `dbt build --full-refresh` compares it whole.
          config:
            where: rule = 'balances_equal_detail'
      - is_empty:
          name: star_equals_summary_ledgers
          description: >
            `quad errors` says where. If raw was edited, load again; if the ERP
            disagrees with itself, tell its owner.
          config:
            where: rule = 'star_equals_summary_ledgers'
      - is_empty:
          name: funds_balance
          description: >
            `quad errors` says where. An account with the wrong type or normal
            balance in the ERP is the usual cause.
          config:
            where: rule = 'funds_balance'
      - is_empty:
          name: subjects_reconcile
          description: "`quad errors` says which subject differs from its source, and where."
          config:
            where: rule ~ '_reconciles$'
      - is_empty:
          name: systems_own_checks_pass
          description: "`quad errors` says which check failed, and where."
          config:
            where: >
              rule !~ '_reconciles$' and rule not in (
                'star_equals_raw', 'balances_equal_detail',
                'star_equals_summary_ledgers', 'funds_balance'
              )
