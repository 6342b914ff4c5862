models:
  - name: stg_spending__spending_lines
    description: The lines. What a file calls a department, account or supplier is its code.
    config: {meta: {source_table: transactions}}
