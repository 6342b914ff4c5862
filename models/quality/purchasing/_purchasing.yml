models:
  - name: purchasing_exceptions
    description: Each order or invoice line that fails a screen or is overridden.
  - name: purchase_order_differences
    description: >
      Each order line that the star lacks, has in excess or has another amount for, and each order
      whose open amount is not the ledger's.
  - name: purchase_invoice_differences
    description: >
      Each invoice line that the star lacks, has in excess or has another amount for, and each
      invoice whose lines do not add up to what the ledger charged.
  - name: purchasing_differences
    description: Both of those.
