sources:
  - name: banner
    schema: raw_banner
    config:
      enabled: "{{ ('banner' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Personnel office
        source_schema: posnctl
        subjects: [personnel]
    tables:
      - name: pebempl
        description: Employees, as they are now.
        config:
          meta:
            source_schema: payroll
            key: [pebempl_pidm]
            person: pebempl_pidm
        columns:
          - {name: pebempl_pidm, data_type: integer}
          - {name: pebempl_empl_status, data_type: text}
          - {name: pebempl_coas_code_home, data_type: text}
          - {name: pebempl_orgn_code_home, data_type: text}
          - {name: pebempl_first_hire_date, data_type: timestamp, config: &personal {meta: {personal: true}}}
          - {name: pebempl_term_date, data_type: timestamp, config: *personal}

      - name: nbbposn
        description: Positions, as they are now.
        config:
          meta:
            key: [nbbposn_posn]
        columns:
          - {name: nbbposn_posn, data_type: text}
          - {name: nbbposn_status, data_type: text}
          - {name: nbbposn_title, data_type: text}
          - {name: nbbposn_begin_date, data_type: timestamp}
          - {name: nbbposn_end_date, data_type: timestamp}
          - {name: nbbposn_type, data_type: text, description: "S single, P pooled."}
          - {name: nbbposn_pcls_code, data_type: text}

      - name: nbrbjob
        description: Jobs. A job is a person in a position, under a suffix.
        config:
          meta:
            subjects: [personnel, payroll]
            key: [nbrbjob_pidm, nbrbjob_posn, nbrbjob_suff]
            person: nbrbjob_pidm
        columns:
          - {name: nbrbjob_surrogate_id, data_type: bigint}
          - {name: nbrbjob_pidm, data_type: integer}
          - {name: nbrbjob_posn, data_type: text}
          - {name: nbrbjob_suff, data_type: text}
          - {name: nbrbjob_end_date, data_type: timestamp}
          - {name: nbrbjob_contract_type, data_type: text}

      - name: nbrjobs
        description: A job's terms from each effective date, future ones too. No row has an end.
        config:
          meta:
            # With the job in the key, a row that moves to another job leaves a tombstone in the first.
            key: [nbrjobs_pidm, nbrjobs_posn, nbrjobs_suff, nbrjobs_surrogate_id]
            indexes: [[nbrjobs_pidm]]
            person: nbrjobs_pidm
        columns:
          - {name: nbrjobs_surrogate_id, data_type: bigint}
          - {name: nbrjobs_pidm, data_type: integer}
          - {name: nbrjobs_posn, data_type: text}
          - {name: nbrjobs_suff, data_type: text}
          - {name: nbrjobs_effective_date, data_type: timestamp}
          - {name: nbrjobs_status, data_type: text}
          - {name: nbrjobs_desc, data_type: text, config: *personal}
          - {name: nbrjobs_ecls_code, data_type: text, config: *personal}
          - {name: nbrjobs_coas_code_ts, data_type: text}
          - {name: nbrjobs_orgn_code_ts, data_type: text, description: "The timesheet unit, which need not pay."}
          - {name: nbrjobs_fte, data_type: "numeric(7,3)"}
          - {name: nbrjobs_reg_rate, data_type: numeric}
          - {name: nbrjobs_ann_salary, data_type: "numeric(11,2)"}
          - {name: nbrjobs_activity_date, data_type: timestamp}
