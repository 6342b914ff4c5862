# Columns are defined once, on the front-room views in models/warehouse.
models:
  - name: ledger_codes
    description: Every combination of codes that the ledger has used, so that no line lacks a member.

  - name: department_ancestry
    description: >
      For each department and span of days, the departments from the top of its
      tree down to itself.
    data_tests:
      - is_empty:
          name: department_tree_has_no_loop
          description: >
            Each department in a loop would be above the others, and its readers
            would see them all. Correct the parent in the ERP.
          config:
            where: is_in_loop and control.today() between valid_from and valid_to

  - name: dim_time_month
    description: Periods 0 to 16 of every fiscal year that the ledger has used.

  - name: dim_cost_collector
    description: One row for each version of a cost collector, with its place in the tree.

  - name: dim_department
    description: One row for each version of a department, with its place in the tree.

  - name: dim_date
    description: One row for each day from 1950 to 2099.

  - name: dim_person
    description: One row for each record of a person, duplicates too.

  - name: person_keys
    description: The key that facts take for each person's code. A duplicate's is its survivor's.

  - name: dim_vendor
    description: One row for each vendor.

  - name: department_scopes
    description: For each version of a department, every department on which a grant covers it.

  - name: dim_gl_account
    description: One row for each GL account.

  - name: dim_conversion
    description: For each unit in use and each day, the factor to its common unit.

  - name: common_department_ancestry
    description: Each department of the common tree, with itself and each one above it.
    data_tests:
      - is_empty:
          name: common_tree_has_no_loop
          description: Correct the parent in seeds/site/common_departments.csv.
          config:
            where: is_in_loop

  - name: dim_program
    description: One row for each program.

  - name: cost_collector_scopes
    description: >
      For each version of a collector, every code on which a grant covers it.
      The row policies read this.

  - name: fct_financial_detail
    description: >
      One row for each ledger line. `as_of_date` picks the versions of its
      dimensions: the transaction's date or, with none, the end of its period.

  - name: fct_financial_balance
    description: One row for each period, version of a collector, account and audit key.

  - name: fct_unposted_overhead
    description: One row for each period and version of a grant's collector that has any.
