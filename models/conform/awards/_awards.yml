models:
  - name: awards
    description: >
      One row for each award. Its `line_id` is the award's code.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: award_has_an_amount
            column: amount
            required: true
            severity: tag
            status: Unknown
            advice: The award has no funding amount, so it has no balance.
          - name: award_ends_after_it_starts
            rule: ends_on >= starts_on
            severity: tag
            advice: The award ends before it starts. Correct one of its dates.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("award_code") }}'
        config: {meta: {required: true}}
      - name: award_name
        data_type: text
        description: '{{ doc("award_name") }}'
        config: {meta: {required: true}}
      - name: sponsor_award_number
        data_type: text
        description: '{{ doc("sponsor_award_number") }}'
      - name: award_status
        data_type: text
        description: '{{ doc("award_status") }}'
      - name: award_purpose
        data_type: text
        description: '{{ doc("award_purpose") }}'
      - name: starts_on
        data_type: date
        description: '{{ doc("award_starts_on") }}'
        config: {meta: {required: true}}
      - name: ends_on
        data_type: date
        description: '{{ doc("award_ends_on") }}'
        config: {meta: {required: true}}
      - name: sponsor_code
        data_type: text
        description: '{{ doc("sponsor_code") }}'
      - name: person_code
        data_type: text
        description: '{{ doc("person_code") }}'
      - name: department_code
        data_type: text
        description: '{{ doc("award_department_code") }}'
      - name: amount
        data_type: numeric
        description: '{{ doc("award_funding") }}'
        config: {meta: {required: true}}
      - name: direct_amount
        data_type: numeric
        description: '{{ doc("award_direct_funding") }}'
      - name: overhead_amount
        data_type: numeric
        description: '{{ doc("award_overhead_funding") }}'
      - name: maximum_amount
        data_type: numeric
        description: '{{ doc("award_maximum_funding") }}'

  - name: award_collectors
    description: >
      One row for each award and each collector that spends it.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: award_code
        data_type: text
        description: '{{ doc("award_code") }}'
        config: {meta: {required: true}}
      - name: cost_collector_code
        data_type: text
        description: '{{ doc("cost_collector_code") }}'
        config: {meta: {required: true}}

  - name: sponsors
    description: >
      One row for each sponsor.
    config: {meta: {record_key: sponsor_code}}
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: sponsor_code
        data_type: text
        description: '{{ doc("sponsor_code") }}'
        config: {meta: {required: true}}
      - name: effective_from
        data_type: timestamp
        description: '{{ doc("effective_from") }}'
        config: {meta: {required: true}}
      - name: sponsor_name
        data_type: text
        description: '{{ doc("sponsor_name") }}'
        config: {meta: {required: true}}
      - name: sponsor_type
        data_type: text
        description: '{{ doc("sponsor_type") }}'
