models:
  - name: posted_periods
    description: >
      The periods in which each system's ledger has lines. All may read it, so that every reader's
      reports agree on which month it is.
