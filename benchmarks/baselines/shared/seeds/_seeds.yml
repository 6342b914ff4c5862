# The benchmark copies these seeds from Quad's own.
seeds:
  - name: banner_ledger_fields
    config: {column_types: {field_code: text}}
  - name: overhead_rates
    config: {column_types: {grant_code: text, fund_type_code: text, rate: numeric}}
  - name: overhead_excluded_accounts
