models:
  - name: stg_telephone__telephone_charges
    description: The charges, with blank codes as null.
    config: {meta: {source_table: charges}}
  - name: stg_telephone__telephone_changes
    description: The line that each raw row feeds.
  - name: stg_telephone__telephone_invoices
    description: The carrier's totals.
