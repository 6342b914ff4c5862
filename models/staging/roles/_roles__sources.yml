sources:
  - name: roles
    description: The university's central record of who may see what.
    schema: raw_roles
    config:
      enabled: "{{ ('roles' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Identity and access management
    tables:
      - name: authorizations
        description: >
          One row for each grant. Every column is loaded as text, so that one
          malformed row cannot hold up the revocations in the rest.
        config:
          meta:
            files: {ragged: keep, tidy: true}
        columns:
          - {name: username, data_type: text}
          - {name: subject, data_type: text}
          - {name: source_system, data_type: text}
          - {name: scope, data_type: text}
          - {name: code, data_type: text}
          - {name: starts_on, data_type: text, config: &date {meta: {holds: date}}}
          - {name: ends_on, data_type: text, config: *date}
