models:
  - name: ledger_line_exceptions
    description: >
      Each ledger line that fails a screen or is overridden, as it now stands
      and as the source gave it.

  - name: screen_faults
    description: Each record and screen that it fails, and each override.
    data_tests:
      - is_empty:
          name: no_record_stops_the_run
          description: >
            `quad errors` lists the records. Correct them in the source, or
            override them in seeds/site/overrides.csv.
          config:
            where: severity = 'stop'

  - name: grant_faults
    description: Each grant that is malformed, or that names a code which the warehouse lacks.

  - name: unmapped_codes
    description: Codes that have no record, and departments that the crosswalk does not reach.
    data_tests:
      - is_empty:
          name: every_department_is_in_the_common_tree
          description: Select from quality.unmapped_codes to see which are not.
          config:
            severity: warn
            where: rule = 'department_is_in_the_common_tree'
