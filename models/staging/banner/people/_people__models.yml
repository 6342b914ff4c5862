models:
  - name: stg_banner__people
    description: Each person's present name, ID and login.
    config: {meta: {source_table: spriden}}

unit_tests:
  - name: a_person_has_their_present_name_and_may_lack_details
    model: stg_banner__people
    given:
      - input: source('banner', 'spriden')
        format: csv
        rows: |
          spriden_pidm,spriden_last_name,spriden_change_ind,spriden_entity_ind,_deleted
          1,Former,N,P,false
          1,Present,,P,false
          2,Company,,C,false
          3,Private,,P,false
      - input: source('banner', 'spbpers')
        rows: [{spbpers_pidm: 3, spbpers_confid_ind: "Y", _deleted: false}]
      - {input: "source('banner', 'gobtpac')", rows: []}
    expect:
      format: csv
      rows: |
        person_code,person_name,is_confidential,is_flag_stated
        1,Present,false,false
        3,Private,true,true
