models:
  - name: my_access
    description: One row for each grant that you hold, have held or will hold, as the feeds list them now.
    columns:
      - {name: subject, description: '{{ doc("grant_subject") }}'}
      - {name: source_system, description: '{{ doc("grant_system") }}'}
      - {name: scope, description: '{{ doc("grant_scope") }}'}
      - {name: code, description: '{{ doc("grant_code_shown") }}'}
      - {name: within_scope, description: '{{ doc("grant_within_scope") }}'}
      - {name: within_code, description: '{{ doc("grant_within_code") }}'}
      - {name: starts_on, description: '{{ doc("grant_starts_on") }}'}
      - {name: ends_on, description: '{{ doc("grant_ends_on") }}'}
      - name: is_in_force
        description: Whether it shows you anything today.
      - name: cost_collector_count
        description: How many cost collectors it covers in today's tree.
      - {name: reason, description: '{{ doc("grant_reason") }}'}
      - name: lapses_at
        description: When the grant stops showing you rows, unless its feed loads. Null while the feed loads as it should.
      - name: lapse_reason
        description: What is wrong with the feed that lists the grant. Null if nothing is.
