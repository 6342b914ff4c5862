models:
  - name: releases_taken
    description: One row for each of the authority's releases that this member builds with.
  - name: conformed_rows
    description: >
      One row for each released key. Each dim_ model takes its rows from here. It
      may add columns and leave out rows, but not change a value or make a key.
  - name: fct_activity
    description: One row for each line, with the authority's keys as they were on its date.
  - name: agg_activity
    description: One row for each month, department, account category and measure.
  - name: unreleased_codes
    description: One row for each code that a fact uses and no release has.
