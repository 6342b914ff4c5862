models:
  - name: awards_exceptions
    description: Each award that fails a screen or is overridden.
  - name: awards_differences
    description: >
      Each award that the star lacks, has in excess or has another amount for; each whose direct and
      overhead funding do not make its total; and each grant's collector whose spending in the ledger
      goes to no award, or to several.
