models:
  - name: dim_audit
    description: >
      One row for each combination of the six audit texts. `load_ticks` says
      which loads a row stands for, and is open-ended for the latest.

  - name: amount_norms
    description: >
      What is usual for a line: the mean and standard deviation of its account
      and measure over its fiscal year and the one before, as they stood when
      the year was first built. They never move, so no line's status does.
