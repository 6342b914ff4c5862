models:
  - name: spending_exceptions
    description: Each line that fails a screen or is overridden.
  - name: spending_differences
    description: Each line that the star lacks, has in excess, or has another amount for.
