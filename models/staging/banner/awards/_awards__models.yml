models:
  - name: stg_banner__awards
    description: Each grant, with its cumulative funding.
    config: {meta: {source_table: frbgrnt}}
  - name: stg_banner__award_collectors
    description: Each grant's funds, with the organisations that have posted to them.
  - name: stg_banner__sponsors
    description: The present name of each grant's agency.
    config: {meta: {source_table: spriden}}

unit_tests:
  - name: a_grant_has_each_of_its_funds_collectors_once
    model: stg_banner__award_collectors
    given:
      - input: source('banner', 'ftvfund')
        format: csv
        rows: |
          ftvfund_coas_code,ftvfund_fund_code,ftvfund_eff_date,ftvfund_grnt_code,_deleted
          U,1,2020-07-01,WRONG,false
          U,1,2021-07-01,G1,false
          U,2,2020-07-01,G1,false
          U,3,2020-07-01,,false
      - input: source('banner', 'fgbopal')
        format: csv
        rows: |
          fgbopal_coas_code,fgbopal_fund_code,fgbopal_orgn_code,fgbopal_fsyr_code,_deleted
          U,1,A,21,false
          U,1,A,22,false
          U,1,B,22,false
          V,2,A,22,false
          U,3,A,22,false
    expect:
      format: csv
      rows: |
        award_code,cost_collector_code
        G1,U-1-A
        G1,U-1-B
        G1,U-2

  - name: a_sponsor_has_its_present_name_unless_it_is_a_person
    model: stg_banner__sponsors
    given:
      - input: source('banner', 'spriden')
        format: csv
        rows: |
          spriden_pidm,spriden_surrogate_id,spriden_last_name,spriden_change_ind,spriden_entity_ind,_deleted
          1,1,Present,,C,false
          1,2,Former,N,C,false
          2,3,Donor,,P,false
          3,4,Vendor,,C,false
      - input: source('banner', 'frbgrnt')
        rows: [{frbgrnt_agency_pidm: 1}, {frbgrnt_agency_pidm: 1}, {frbgrnt_agency_pidm: 2}]
    expect:
      format: csv
      rows: |
        sponsor_code,sponsor_name
        1,Present
        2,An individual
