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
        subjects: [student]
    tables:
      - name: stvterm
        description: Terms. The codes sort in time order, and their digits mean nothing to Quad.
        config: {meta: {key: [stvterm_code]}}
        columns:
          - {name: stvterm_code, data_type: text}
          - {name: stvterm_desc, data_type: text}
          - {name: stvterm_start_date, data_type: timestamp}
          - {name: stvterm_end_date, data_type: timestamp}
          - {name: stvterm_acyr_code, data_type: text}

      - name: stvrsts
        description: What each registration status means.
        config: {meta: {key: [stvrsts_code]}}
        columns:
          - {name: stvrsts_code, data_type: text}
          - {name: stvrsts_desc, data_type: text}
          - {name: stvrsts_incl_sect_enrl, data_type: text, description: Y counts as enrolled.}
          - {name: stvrsts_withdraw_ind, data_type: text}
          - {name: stvrsts_wait_ind, data_type: text}

      - name: stvmajr
        description: Majors, with their CIP codes.
        config: {meta: {key: [stvmajr_code], optional: true}}
        columns:
          - {name: stvmajr_code, data_type: text}
          - {name: stvmajr_desc, data_type: text}
          - {name: stvmajr_cipc_code, data_type: text}

      - name: scbcrse
        description: The catalogue. A course gets a row only for a term in which it changes.
        config: {meta: {key: [scbcrse_subj_code, scbcrse_crse_numb, scbcrse_eff_term]}}
        columns:
          - {name: scbcrse_subj_code, data_type: text}
          - {name: scbcrse_crse_numb, data_type: text}
          - {name: scbcrse_eff_term, data_type: text}
          - {name: scbcrse_title, data_type: text}
          - {name: scbcrse_dept_code, data_type: text}
          - {name: scbcrse_cipc_code, data_type: text}

      - name: ssbsect
        description: Sections. A CRN is unique only within a term.
        config: {meta: {key: [ssbsect_term_code, ssbsect_crn]}}
        columns:
          - {name: ssbsect_term_code, data_type: text}
          - {name: ssbsect_crn, data_type: text}
          - {name: ssbsect_subj_code, data_type: text}
          - {name: ssbsect_crse_numb, data_type: text}
          - {name: ssbsect_ssts_code, data_type: text, description: "A active, I inactive, C cancelled."}
          - {name: ssbsect_crse_title, data_type: text, description: Null if it is the course's.}
          - {name: ssbsect_max_enrl, data_type: integer}
          - {name: ssbsect_enrl, data_type: integer, description: Banner's own count of those enrolled.}

      - name: sgbstdn
        description: A student's record, from a term onward. It does not prove enrolment.
        config:
          meta:
            key: [sgbstdn_pidm, sgbstdn_term_code_eff]
            person: sgbstdn_pidm
        columns:
          - {name: sgbstdn_pidm, data_type: integer}
          - {name: sgbstdn_term_code_eff, data_type: text}
          - {name: sgbstdn_levl_code, data_type: text}
          - {name: sgbstdn_styp_code, data_type: text}
          - {name: sgbstdn_resd_code, data_type: text, config: &personal {meta: {personal: true}}}
          - {name: sgbstdn_degc_code_1, data_type: text}
          - {name: sgbstdn_majr_code_1, data_type: text}
          - {name: sgbstdn_dept_code, data_type: text}
          - {name: sgbstdn_term_code_admit, data_type: text}

      - name: sfrstcr
        description: Registrations. Rows are overwritten, and some are deleted.
        config:
          meta:
            key: [sfrstcr_term_code, sfrstcr_pidm, sfrstcr_crn]
            indexes: [[sfrstcr_pidm], [sfrstcr_term_code, sfrstcr_crn]]
            person: sfrstcr_pidm
            # Registrars purge the registrations of students who never paid or came.
            shrink_limit: 0.5
        columns:
          - {name: sfrstcr_term_code, data_type: text}
          - {name: sfrstcr_pidm, data_type: integer}
          - {name: sfrstcr_crn, data_type: text}
          - {name: sfrstcr_rsts_code, data_type: text}
          - {name: sfrstcr_rsts_date, data_type: timestamp}
          - {name: sfrstcr_add_date, data_type: timestamp}
          - {name: sfrstcr_credit_hr, data_type: "numeric(7,3)"}
          - {name: sfrstcr_grde_code, data_type: text, config: *personal}

      - name: shrdgmr
        description: Degrees, those that are only sought included.
        config:
          meta:
            key: [shrdgmr_pidm, shrdgmr_seq_no]
            person: shrdgmr_pidm
        columns:
          - {name: shrdgmr_pidm, data_type: integer}
          - {name: shrdgmr_seq_no, data_type: integer}
          - {name: shrdgmr_degc_code, data_type: text}
          - {name: shrdgmr_degs_code, data_type: text}
          - {name: shrdgmr_levl_code, data_type: text}
          - {name: shrdgmr_majr_code_1, data_type: text}
          - {name: shrdgmr_grad_date, data_type: timestamp}
          - {name: shrdgmr_term_code_grad, data_type: text}
