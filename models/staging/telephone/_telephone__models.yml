models:
  - name: stg_telephone__telephone_charges
    description: The charges, with blank codes as null.
    config: {meta: {source_table: charges}}
  - name: stg_telephone__telephone_invoices
    description: The carrier's totals.
