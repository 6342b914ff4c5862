sources:
  - name: authority
    description: The dimension authority's releases, from its database or from the files it exports.
    schema: raw_authority
    config:
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: The dimension authority
        source_schema: warehouse
        files: {name: "{table}.csv", encoding: utf-8, checksums: SHA256SUMS, totals: load}
    tables:
      - name: dimension_release
        description: One row for each release of a dimension.
        config: {meta: {key: [dimension, release]}}
        columns:
          - {name: dimension, data_type: text}
          - {name: release, data_type: integer}
          - {name: major, data_type: integer}
          - {name: minor, data_type: integer}
          - {name: release_id, data_type: text}
          - {name: released_at, data_type: timestamptz}
          - {name: column_types, data_type: text}
          - {name: new_rows, data_type: bigint}
          - {name: back_dated_rows, data_type: bigint}
          - {name: closed_rows, data_type: bigint}
          - {name: altered_rows, data_type: bigint}
      - name: released_row
        description: One row for each row that a release added or changed.
        config: {meta: {key: [dimension, row_key, release]}}
        columns:
          - {name: dimension, data_type: text}
          - {name: row_key, data_type: integer}
          - {name: release, data_type: integer}
          - {name: superseded_by, data_type: integer}
          - {name: attributes, data_type: text}
