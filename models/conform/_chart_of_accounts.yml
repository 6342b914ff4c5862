models:
  - name: departments
    description: One row for each department and effective date.
    config:
      meta:
        record_key: department_code
        screens:
          - name: department_has_a_name
            column: department_name
            matches: '.*\S.*'
            severity: tag
            advice: The department's title is blank. Give it one.
    columns:
      - &source_system
        name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: department_code
        data_type: text
        description: '{{ doc("department_code") }}'
        config: &required {meta: {required: true}}
      - &effective_from
        name: effective_from
        data_type: timestamp
        description: >
          When the row takes effect, by the source's own clock. A source that
          keeps only the present gives `beginning_of_time()`.
        config: {meta: {required: true, fixed: true}}
      - name: department_name
        data_type: text
        description: '{{ doc("department_name") }}'
      - name: parent_department_code
        data_type: text
        description: '{{ doc("parent_department_code") }}'

  - name: cost_collectors
    description: One row for each cost collector and effective date.
    config:
      meta:
        record_key: cost_collector_code
        screens:
          - name: department_is_known
            column: department_code
            found_in: departments.department_code
            severity: tag
            advice: The collector's department has no record. Add it, or move the collector.
    columns:
      - *source_system
      - name: cost_collector_code
        data_type: text
        description: '{{ doc("cost_collector_code") }}'
        config: *required
      - *effective_from
      - name: cost_collector_name
        data_type: text
        description: '{{ doc("cost_collector_name") }}'
      - name: department_code
        data_type: text
        description: '{{ doc("department_code") }}'
        config: *required
      - name: fund_code
        data_type: text
        description: '{{ doc("fund_code") }}'
      - name: fund_name
        data_type: text
        description: '{{ doc("fund_name") }}'
      - name: fund_type_code
        data_type: text
        description: '{{ doc("fund_type_code") }}'
      - name: fund_type
        data_type: text
        description: '{{ doc("fund_type") }}'
      - name: grant_code
        data_type: text
        description: '{{ doc("grant_code") }}'
      - name: is_active
        data_type: boolean
        description: '{{ doc("is_active") }}'

  - name: gl_accounts
    description: One row for each GL account and effective date.
    config:
      meta:
        record_key: gl_account_code
        screens:
          - name: account_has_a_category
            rule: account_category is not null
            severity: tag
            advice: The account's type says nothing of its category, so reports leave it out.
    columns:
      - *source_system
      - name: gl_account_code
        data_type: text
        description: '{{ doc("gl_account_code") }}'
        config: *required
      - *effective_from
      - name: gl_account_name
        data_type: text
        description: '{{ doc("gl_account_name") }}'
      - name: account_category
        data_type: text
        description: '{{ doc("account_category") }}'
      - name: account_group
        data_type: text
        description: '{{ doc("account_group") }}'

  - name: programs
    description: One row for each program and effective date.
    config:
      meta:
        record_key: program_code
    columns:
      - *source_system
      - name: program_code
        data_type: text
        description: '{{ doc("program_code") }}'
        config: *required
      - *effective_from
      - name: program_name
        data_type: text
        description: '{{ doc("program_name") }}'
