models:
  - name: telephone_exceptions
    description: Each charge that fails a screen or is overridden.
  - name: telephone_line_differences
    description: Each charge that the star lacks, has in excess, or has another amount for.
  - name: telephone_invoice_differences
    description: Each of the carrier's invoices that its charges do not add up to.
  - name: telephone_differences
    description: What both checks have found.
