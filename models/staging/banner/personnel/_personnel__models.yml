models:
  - name: stg_banner__appointments
    description: Each NBRJOBS row that takes effect, with the day that it ends.
    config: {meta: {source_table: nbrjobs}}
  - name: stg_banner__jobs
    description: Each NBRBJOB row, with when its terms begin and when they were last entered.
  - name: stg_banner__positions
    description: The positions, deleted ones too.
    config: {meta: {source_table: nbbposn}}

unit_tests:
  - name: a_jobs_terms_last_until_its_next_row
    description: >
      Suffixes are separate jobs. A termination ends a job until it is taken up again, leave does
      not, and of two rows in a day the last holds. The home unit only stands in for a blank one.
    model: stg_banner__appointments
    overrides: {vars: {banner_termination_day_is_paid: true}}
    given:
      - input: source('banner', 'nbrjobs')
        format: csv
        rows: |
          nbrjobs_surrogate_id,nbrjobs_pidm,nbrjobs_posn,nbrjobs_suff,nbrjobs_effective_date,nbrjobs_status,nbrjobs_coas_code_ts,nbrjobs_orgn_code_ts,_deleted
          1,7,A,00,2020-01-01,A,U,TIME,false
          2,7,A,00,2021-01-01,L,U,TIME,false
          3,7,A,00,2021-06-30,T,U,TIME,false
          4,7,A,00,2090-01-01 09:00,A,U,TIME,false
          5,7,A,00,2090-01-01 10:00,A,U,TIME,false
          6,7,A,SC,2020-06-01,A,,,false
          7,7,A,SC,2020-09-01,T,,,true
      - {input: "source('banner', 'nbrbjob')", rows: []}
      - input: source('banner', 'pebempl')
        rows: [{pebempl_pidm: 7, pebempl_coas_code_home: U, pebempl_orgn_code_home: HOME, _deleted: false}]
      - input: ref('banner_personnel_codes')
        format: csv
        rows: |
          kind,code,meaning
          job_status,A,Active
          job_status,L,On leave
          job_status,B,On leave
          job_status,F,On leave
          job_status,P,On leave
          job_status,T,Terminated
          contract_type,P,Primary
          contract_type,S,Secondary
          contract_type,O,Overload
          position_status,A,Active
          position_status,F,Frozen
          position_status,I,Inactive
          position_status,C,Cancelled
    expect:
      format: csv
      rows: |
        line_id,starts_on,ends_on,appointment_status,department_code
        1,2020-01-01,2020-12-31,Active,U-TIME
        2,2021-01-01,2021-06-30,On leave,U-TIME
        5,2090-01-01,9999-12-31,Active,U-TIME
        6,2020-06-01,9999-12-31,Active,U-HOME
