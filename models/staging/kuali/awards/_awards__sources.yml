sources:
  - name: kuali
    schema: raw_kuali
    config:
      enabled: "{{ ('kuali' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Office of sponsored programs
        subjects: [awards]
        files:
          name: "{table}.txt"
          delimiter: "|"
          quoted: false
          terminated: true
          timestamp_format: "%Y%m%d%H%M%S"
    tables:
      - name: cg_awd_t
        description: Awards, keyed by the number of their proposal.
        config:
          meta:
            key: [cgprpsl_nbr]
        columns:
          - {name: cgprpsl_nbr, data_type: bigint}
          - {name: cgawd_proj_ttl, data_type: text}
          - {name: cg_agency_nbr, data_type: text}
          - {name: cg_agency_awd_nbr, data_type: text}
          - {name: cgawd_stat_cd, data_type: text}
          - {name: cgawd_purpose_cd, data_type: text}
          - {name: cgawd_beg_dt, data_type: timestamp}
          - {name: cgawd_end_dt, data_type: timestamp}
          - {name: cgawd_tot_amt, data_type: "numeric(19,2)"}
          - {name: cgawd_drct_cst_amt, data_type: "numeric(19,2)"}
          - {name: cgawd_indr_cst_amt, data_type: "numeric(19,2)"}

      - name: cg_agency_t
        description: Agencies, which Quad calls sponsors.
        config:
          meta:
            key: [cg_agency_nbr]
        columns:
          - {name: cg_agency_nbr, data_type: text}
          - {name: cg_agency_full_nm, data_type: text}
          - {name: cg_agency_typ_cd, data_type: text}

      - name: cg_awd_acct_t
        description: An award's accounts. An account may serve several awards.
        config:
          meta:
            key: [cgprpsl_nbr, fin_coa_cd, account_nbr]
        columns:
          - {name: cgprpsl_nbr, data_type: bigint}
          - {name: fin_coa_cd, data_type: text}
          - {name: account_nbr, data_type: text}

      - name: cg_awd_org_t
        description: An award's organisations, of which one is primary.
        config:
          meta:
            key: [cgprpsl_nbr, fin_coa_cd, org_cd]
        columns:
          - {name: cgprpsl_nbr, data_type: bigint}
          - {name: fin_coa_cd, data_type: text}
          - {name: org_cd, data_type: text}
          - {name: cgawd_prm_org_ind, data_type: text}
          - {name: row_actv_ind, data_type: text}

      - name: cg_awd_prjdr_t
        description: An award's project directors, of whom one is primary.
        config:
          meta:
            key: [cgprpsl_nbr, person_unvl_id]
        columns:
          - {name: cgprpsl_nbr, data_type: bigint}
          - {name: person_unvl_id, data_type: text}
          - {name: cgawd_prmprjdr_ind, data_type: text}
          - {name: row_actv_ind, data_type: text}
