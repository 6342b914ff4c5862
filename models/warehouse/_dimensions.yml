models:
  - name: time_month
    description: >
      One row for each fiscal period.
    columns:
      - name: time_month_key
        description: >
          The fiscal year times 100 plus the period. 0 is unknown and -1 not applicable.
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: fiscal_period, description: '{{ doc("fiscal_period") }}'}
      - name: fiscal_quarter
        description: 1 to 4. Opening is in the first and closing in the last.
      - name: period_type
        description: Opening, Month or Closing.
      - name: period_name
        description: A label that sorts in time order, such as `FY2026 03 Sep 2025`.
      - name: start_date
        description: The first day of the period's month.
      - name: end_date
        description: The last day of the period's month.

  - name: gl_account
    description: >
      One row for each GL account, as it is today.
    columns:
      - {name: gl_account_key, description: '{{ doc("own_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: gl_account_code, description: '{{ doc("gl_account_code") }}'}
      - {name: gl_account_name, description: '{{ doc("gl_account_name") }}'}
      - {name: account_category, description: '{{ doc("account_category") }}'}
      - {name: account_group, description: '{{ doc("account_group") }}'}
      - name: prior_account_group
        description: The group that the account was in before its present one.
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}

  - name: program
    description: >
      One row for each program, as it is today.
    columns:
      - {name: program_key, description: '{{ doc("own_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: program_code, description: '{{ doc("program_code") }}'}
      - {name: program_name, description: '{{ doc("program_name") }}'}
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}

  - name: cost_collector
    description: >
      One row for each version of a cost collector. A new version starts when its fund type or
      its department changes, or when a department above it is renamed or moved.
    columns:
      - {name: cost_collector_key, description: '{{ doc("own_key") }}'}
      - name: current_cost_collector_key
        description: The key of this collector's version today.
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: cost_collector_code, description: '{{ doc("cost_collector_code") }}'}
      - {name: cost_collector_name, description: '{{ doc("cost_collector_name") }}'}
      - {name: fund_code, description: '{{ doc("fund_code") }}'}
      - {name: fund_name, description: '{{ doc("fund_name") }}'}
      - {name: fund_type_code, description: '{{ doc("fund_type_code") }}'}
      - {name: fund_type, description: '{{ doc("fund_type") }}'}
      - {name: grant_code, description: '{{ doc("grant_code") }}'}
      - {name: is_active, description: '{{ doc("is_active") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: parent_department_code, description: '{{ doc("parent_department_code") }}'}
      - {name: parent_department_name, description: '{{ doc("parent_department_name") }}'}
      - {name: school_code, description: '{{ doc("school_code") }}'}
      - {name: school_name, description: '{{ doc("school_name") }}'}
      - {name: common_department_code, description: '{{ doc("common_department_code") }}'}
      - name: department_path
        description: The names from the top of the tree down to the department.
      - {name: valid_from, description: '{{ doc("valid_from") }}'}
      - {name: valid_to, description: '{{ doc("valid_to") }}'}
      - {name: is_current, description: '{{ doc("is_current") }}'}
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}
      - {name: is_withdrawn, description: '{{ doc("is_withdrawn") }}'}
      - {name: department_key, description: '{{ doc("collectors_department_key") }}'}

  - name: department_rollup
    description: >
      One row for each version of a collector and each department at or above it. Filter to one
      department or one level before adding up, or amounts count once for each level.
    columns:
      - name: cost_collector_key
        description: Joins either of a fact's two collector keys.
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - name: department_level
        description: The department's depth in the tree. The top is 1.

  - name: common_department_rollup
    description: >
      As `department_rollup`, in the tree that all systems share. One row for each version of a
      collector and each common department at or above it.
    columns:
      - name: cost_collector_key
        description: Joins any of a fact's collector keys.
      - name: common_department_code
        description: The code of a department at or above the collector's.
      - name: common_department_name
        description: That department's name.
      - name: department_level
        description: The department's depth in the tree. The top is 1.

  - name: conversion
    description: >
      One row for each day and each currency or other unit that is converted.
    columns:
      - name: unit
        description: The currency or unit converted from.
      - name: day
        description: The day of the transaction.
      - name: common_unit
        description: The currency or unit converted to.
      - name: factor
        description: What to multiply by.
      - name: rate_date
        description: The date of the rate, which is earlier on a day that has none.

  - name: audit
    description: >
      Where a fact came from and how far to trust it. One row for each combination of these
      attributes.
    columns:
      - {name: audit_key, description: '{{ doc("own_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - name: extract_software
        description: The software that loaded the row, with its version.
      - name: allocation_logic
        description: The calculation that made the row, with its version. `None` for a posted line.
      - name: value_status
        description: >
          `Normal`; `Unknown`, with no amount; `Corrupted`, with one that cannot be read;
          `Impossible`, having failed a screen; or `Not yet available`.
      - name: altered_status
        description: >
          `Not altered` since it was first published, or why it last was: `Corrected at source`,
          `Re-keyed`, `Restated` or `Overridden`.
      - name: out_of_bounds_status
        description: >
          Whether the amount is within 2, or beyond 2, 3 or 4, standard deviations of its peers'
          mean. `Not assessed` with too few peers.

  - name: edition
    description: >
      One row for each edition. Read one with `set quad.edition = 'number or name'`.
    columns:
      - name: edition
        description: The edition's number.
      - name: edition_name
        description: The name that keeps the edition from being pruned, if it has one.
      - name: published_at
        description: When the edition was first published.
      - name: status
        description: readable, withdrawn (by a rollback) or pruned.
      - name: is_published
        description: Readers see this edition unless they ask for another.
      - name: schema_name
        description: The schema that holds a named edition's views, as they were published.
