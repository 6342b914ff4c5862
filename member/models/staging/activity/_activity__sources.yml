sources:
  - name: activity
    description: This member's own facts, from a folder or a database.
    schema: raw_activity
    config:
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: The office that sends the facts
        # Add checksums: SHA256SUMS if the sender lists its files as sha256sum does.
        files: {name: "{table}*", tidy: true}
    tables:
      - name: lines
        description: One row for each amount, with the codes of its department and account.
        config: {meta: {key: [line_id], optional: true}}
        columns:
          - {name: line_id, data_type: text}
          - {name: date, data_type: date}
          - {name: department, data_type: text}
          - {name: account, data_type: text}
          - {name: measure, data_type: text}
          - {name: amount, data_type: numeric}
          - {name: currency, data_type: text}
      - name: keyed_lines
        description: One row for each amount to which another database has given the authority's keys.
        config: {meta: {key: [line_id], optional: true}}
        columns:
          - {name: line_id, data_type: text}
          - {name: date, data_type: date}
          - {name: department_key, data_type: integer}
          - {name: gl_account_key, data_type: integer}
          - {name: measure, data_type: text}
          - {name: amount, data_type: numeric}
          - {name: currency, data_type: text}
      - name: versions
        description: The stamp on keyed lines. One row for each dimension, with the version that they use.
        config: {meta: {key: [dimension], optional: true, files: {totals: load}}}
        columns:
          - {name: dimension, data_type: text}
          - {name: major, data_type: integer}
          - {name: minor, data_type: integer}

models:
  - name: stg_activity__lines
    description: Every line, with codes or with keys. A deleted one is flagged.
