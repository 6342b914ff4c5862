# What a site says of itself. `quad init` leaves each file with its header alone.
seeds:
  - name: overrides
    description: Data stewards' corrections, each in force while the source gives `source_value`.
    config:
      meta:
        key: [contract, source_system, record_key, column_name]
        required: [contract, source_system, record_key, column_name, reason, author]
      column_types:
        {contract: text, source_system: text, record_key: text, column_name: text,
         source_value: text, value: text, reason: text, author: text}

  - name: accepted_differences
    description: Known differences in an ERP, each accepted for just that amount.
    config:
      meta:
        key: [check_name, source_system, record_key]
        required: [check_name, source_system, record_key, amount, reason, author]
      column_types:
        {check_name: text, source_system: text, record_key: text, amount: numeric,
         reason: text, author: text}

  - name: labels
    description: The common word for a system's own, in a column that a dimension passes to labelled().
    config:
      meta:
        key: [source_system, column_name, source_value]
        required: [source_system, column_name, source_value, label]
      column_types: {source_system: text, column_name: text, source_value: text, label: text}

  - name: common_departments
    description: One tree of departments for all systems.
    config:
      meta:
        key: [code]
        required: [code, name]
      column_types: {code: text, name: text, parent_code: text}
    columns:
      - name: parent_code
        data_tests:
          - relationships:
              name: common_parents_exist
              arguments: {to: ref('common_departments'), field: code}

  - name: department_crosswalk
    description: The common department of a system's department, and of those under it.
    config:
      meta:
        key: [source_system, department_code]
        required: [source_system, department_code, common_department_code]
      column_types: {source_system: text, department_code: text, common_department_code: text}
    columns:
      - name: common_department_code
        data_tests:
          - relationships:
              name: crosswalk_leads_to_the_common_tree
              arguments: {to: ref('common_departments'), field: code}

  - name: person_crosswalk
    description: Each duplicate record of a person, and the record that it is merged into.
    config:
      meta:
        key: [source_system, person_code]
        required: [source_system, person_code, same_as_system, same_as_code]
      column_types: {source_system: text, person_code: text, same_as_system: text, same_as_code: text}
    data_tests:
      - is_empty:
          name: no_person_is_merged_into_a_duplicate
          description: Point each duplicate at the record that survives.
          config:
            where: >
              (same_as_system, same_as_code)
              in (select source_system, person_code from seeds.person_crosswalk)

  - name: overhead_rates
    description: >
      The share of a grant's spending that it earns as overhead, from a date, and
      the account that it is posted to. A blank grant or fund type is any. In
      this repository, the rows are the synthetic demo university's.
    config:
      meta:
        key: [source_system, grant_code, fund_type_code, starts_on]
        required: [source_system, starts_on, rate, overhead_account_code]
      column_types:
        {source_system: text, grant_code: text, fund_type_code: text, starts_on: date,
         rate: numeric, overhead_account_code: text}

  - name: overhead_excluded_accounts
    description: Spending that earns no overhead, such as equipment.
    config:
      meta:
        key: [source_system, gl_account_code]
        required: [source_system, gl_account_code]
      column_types: {source_system: text, gl_account_code: text}
