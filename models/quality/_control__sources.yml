sources:
  - name: control
    description: Quad's own bookkeeping. No loader fills it.
    tables:
      - name: loads
        description: One row for each attempt to load a system.
      - name: editions
        description: One row for each edition ever published.
      - name: edition_schemas
        description: One row for each edition that has not been pruned, with its schema if it has a name.
      - name: published
        description: One row, naming the edition that readers see.
      - name: my_access
        description: The grants of whoever is asking.
        config: {meta: {access: secured}}
      - name: load_checks
        description: One row for each raw table, on its last check against its source.
