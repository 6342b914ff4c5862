models:
  - name: grants
    description: >
      One row for each grant. Those with no fault are in force as soon as they
      are loaded, whether or not a build follows.
    columns:
      - name: username
        data_type: text
        description: The reader's PostgreSQL login.
        config: &required {meta: {required: true}}
      - name: subject
        data_type: text
        description: '{{ doc("grant_subject") }}'
        config: *required
      - name: source_system
        data_type: text
        description: '{{ doc("grant_system") }}'
        config: *required
      - name: scope
        data_type: text
        description: '{{ doc("grant_scope") }}'
        config: *required
      - name: code
        data_type: text
        description: '{{ doc("grant_code_shown") }}'
        config: *required
      - name: starts_on
        data_type: date
        description: '{{ doc("grant_starts_on") }}'
      - name: ends_on
        data_type: date
        description: '{{ doc("grant_ends_on") }}'
      - name: within_scope
        data_type: text
        description: '{{ doc("grant_within_scope") }}'
      - name: within_code
        data_type: text
        description: '{{ doc("grant_within_code") }}'
      - name: reason
        data_type: text
        description: '{{ doc("grant_reason") }}'
      - name: listed_by
        data_type: text
        description: >
          The system that lists the grant, which Quad fills in. Its owner is told of a fault,
          and the grant lapses if it stops loading.
      - name: fault
        data_type: text
        description: Why the row grants nothing. Null if it is well formed.
        data_tests:
          - is_empty:
              name: grants_are_well_formed
              description: A malformed row grants nothing. `conform.grants.fault` says why.
              config: {severity: warn, where: fault is not null}
