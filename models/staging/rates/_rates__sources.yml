sources:
  - name: rates
    description: Dated rates between currencies, or between other units.
    schema: raw_rates
    config:
      enabled: "{{ ('rates' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Treasury
    tables:
      - name: rates
        description: From `starts_on`, one `base_unit` is worth `rate` of `unit`.
        config:
          meta:
            key: [starts_on, base_unit, unit]
        columns:
          - {name: starts_on, data_type: date}
          - name: ends_on
            data_type: date
            description: Blank for a daily rate, which holds until the next, for a week at most.
          - {name: base_unit, data_type: text}
          - {name: unit, data_type: text}
          - {name: rate, data_type: numeric}

models:
  - name: stg_rates__conversion_rates
    description: The rates that are above zero, each with its last day.
