snapshots:
  - name: department_history
    relation: ref('stg_departments')
    config: {unique_key: [department_code, effective_from]}
  - name: cost_collector_history
    relation: ref('stg_cost_collectors')
    config: {unique_key: [cost_collector_code, effective_from]}
  - name: gl_account_history
    relation: ref('stg_accounts')
    config: {unique_key: gl_account_code}
  - name: program_history
    relation: ref('stg_programs')
    config: {unique_key: program_code}
