models:
  - name: base_kuali__entries
    description: Ledger entries, deleted ones too, with their thirteen-part key as one text.
  - name: base_kuali__measures
    description: The fiscal period and the measure for each period code and balance type.
  - name: base_kuali__object_types
    description: Each object type's normal side and category.
  - name: stg_kuali__ledger_lines
    description: Every ledger entry, debit positive.
    config: {meta: {source_table: gl_entry_t}}
  - name: stg_kuali__ledger_totals
    description: gl_balance_t by period, debit positive.
  - name: stg_kuali__cost_collectors
    description: Accounts.
    config: {meta: {source_table: ca_account_t}}
  - name: stg_kuali__departments
    description: Organisations.
    config: {meta: {source_table: ca_org_t}}
  - name: stg_kuali__gl_accounts
    description: Object codes, as in their latest fiscal year.
    config: {meta: {source_table: ca_object_code_t}}
