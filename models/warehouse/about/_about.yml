sources:
  - name: control
    tables:
      - name: dictionary_tables
        description: One row for each front-room view, from the project's YAML and graph.
      - name: dictionary_columns
        description: One row for each column of a front-room view.
      - name: news
        description: What each edition changed among the rows of whoever is asking.
        config: {meta: {access: secured}}

models:
  - name: dictionary_table
    description: What each table holds, and whom to ask. One row for each table that readers have.
    columns:
      - &table_name
        name: table_name
        description: The table's name in the `warehouse` schema.
      - &meaning
        name: meaning
        description: Its definition.
      - name: grain
        description: What one of its rows stands for.
      - name: source_systems
        description: The systems that it comes from. Null if the warehouse makes it by itself.
      - name: source_tables
        description: Their tables, leaving out those of the dimensions that it only joins.
      - name: sensitivity
        description: >
          Whether its rows are `open` to every reader or `secured by` a grant on some subject, and
          whether it has masked or personal columns.
      - name: owner
        description: Who answers for its records.
      - name: last_loaded_at
        description: >
          When its system was last loaded for the published edition. Of several systems, the one
          that is furthest behind.
      - name: corrections
        description: How to report an error, or get a record changed.

  - name: dictionary_column
    description: >
      What each column means. One row for each column of each table that readers have. Its source,
      owner and last load are in `dictionary_table`.
    columns:
      - *table_name
      - name: column_name
        description: The column's name.
      - name: column_number
        description: Its place in the table, from 1.
      - name: data_type
        description: Its PostgreSQL type.
      - *meaning
      - name: sensitivity
        description: What secures its rows, what lifts any mask on it, and whether it is personal.
      - name: is_masked
        description: Some readers see null or a stand-in here, on some rows or on all.
      - name: is_personal
        description: It holds a person's details, which an erasure removes.

  - name: news
    description: >
      What changed, among the rows that you may see today. One row for each edition and table that
      it changed, or one with no table if it changed none of yours.
    columns:
      - name: edition
        description: The edition's number.
      - name: edition_name
        description: The edition's name, if it has one.
      - name: published_at
        description: When the edition was first published.
      - name: status
        description: readable, withdrawn (by a rollback) or pruned. Its news stays in any case.
      - name: is_published
        description: Readers see this edition unless they ask for another.
      - name: previous_edition
        description: The edition that readers saw until then, which the counts compare it with.
      - name: rolled_back_at
        description: When a rollback undid it. Null if none has.
      - name: rolled_back_to
        description: The edition that the rollback went back to.
      - name: table_name
        description: >
          The table that changed. A stored table that has no view to itself goes by its own name.
      - name: rows_added
        description: Rows that are new, or have moved to somewhere that you may see.
      - name: rows_changed
        description: Rows with a new value. A change to masked values alone is not counted.
      - name: rows_removed
        description: Rows that are gone, or have moved to somewhere that you may not see.
      - name: new_versions
        description: >
          In a dimension, the added rows that are a later version of a member. Null in other tables.
      - name: back_dated_rows
        description: >
          The added rows that are dated before the day of the previous edition. Null if the
          table's rows have no date.
      - name: restated_periods
        description: >
          The `time_month_key` of each period that had ended by the day of the previous edition,
          and has gained or lost a row, or had an amount or key changed.
