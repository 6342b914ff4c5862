sources:
  - name: banner
    schema: raw_banner
    config:
      enabled: "{{ ('banner' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Registrar
        source_schema: saturn
        subjects: [people]
    tables:
      - name: spriden
        description: Each present and former name and ID of a person or company.
        config:
          meta:
            subjects: [people, purchasing, awards]
            key: [spriden_surrogate_id]
            indexes: [[spriden_pidm]]
            person: spriden_pidm
        columns:
          - {name: spriden_surrogate_id, data_type: bigint}
          - {name: spriden_pidm, data_type: integer}
          - {name: spriden_id, data_type: text, config: &identifies {meta: {personal: true, identifies: true}}}
          - {name: spriden_last_name, data_type: text, config: *identifies}
          - {name: spriden_first_name, data_type: text, config: *identifies}
          - {name: spriden_change_ind, data_type: text, description: Null on the present row.}
          - {name: spriden_entity_ind, data_type: text, description: "P person, C company."}

      - name: spbpers
        description: Personal details. A person may have no row. The SSN is never loaded.
        config:
          meta:
            key: [spbpers_pidm]
            person: spbpers_pidm
        columns:
          - {name: spbpers_pidm, data_type: integer}
          - {name: spbpers_confid_ind, data_type: text, description: Y withholds directory details.}
          - {name: spbpers_sex, data_type: text, config: &personal {meta: {personal: true}}}
          - {name: spbpers_ethn_cde, data_type: text, config: *personal}
          - {name: spbpers_citz_code, data_type: text, config: *personal}

      - name: gobtpac
        description: Logins. The PIN and its questions are never loaded.
        config:
          meta:
            source_schema: general
            key: [gobtpac_pidm]
            person: gobtpac_pidm
        columns:
          - {name: gobtpac_pidm, data_type: integer}
          - {name: gobtpac_external_user, data_type: text, config: *identifies}
