models:
  - name: dim_conformed_fact
    description: >
      One row for each conformed fact. It is released as a dimension is, so that
      a new definition, unit or currency is a major version.
