models:
  - name: stg_kuali__pay_lines
    description: Each labour balance's periods, debit positive.
    config: {meta: {source_table: ld_ldgr_bal_t}}
  - name: stg_kuali__pay_totals
    description: The year's total of each balance of actual pay.
  - name: stg_kuali__funding_shares
    description: No rows, as the labour ledger has no job funding.
