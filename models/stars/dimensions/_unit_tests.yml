unit_tests:
  - name: a_departments_timeline_follows_source_dates_then_load_dates
    description: >
      DATED changes twice in a day. EDITED keeps no dates. FIXED has its past row
      corrected. WITHDRAWN loses its newer row, and GONE loses its only one.
    model: department_ancestry
    given:
      - input: ref('department_history')
        format: csv
        rows: |
          dbt_scd_id,source_system,department_code,department_name,effective_from,dbt_valid_from,dbt_valid_to
          1,s,DATED,first,2010-01-01,2024-01-01 12:00Z,
          1,s,DATED,morning,2020-05-05 09:00,2024-01-01 12:00Z,
          1,s,DATED,evening,2020-05-05 18:00,2024-01-01 12:00Z,
          1,s,EDITED,old,1900-01-01,2024-01-01 12:00Z,2024-03-03 12:00Z
          1,s,EDITED,new,1900-01-01,2024-03-03 12:00Z,
          1,s,FIXED,wrong,2010-01-01,2024-01-01 12:00Z,2024-03-03 12:00Z
          1,s,FIXED,right,2010-01-01,2024-03-03 12:00Z,
          1,s,FIXED,later,2015-01-01,2024-01-01 12:00Z,
          1,s,WITHDRAWN,kept,2010-01-01,2024-01-01 12:00Z,
          1,s,WITHDRAWN,mistake,2015-01-01,2024-01-01 12:00Z,2024-03-03 12:00Z
          1,s,GONE,last known,2010-01-01,2024-01-01 12:00Z,2024-03-03 12:00Z
    expect:
      format: csv
      rows: |
        department_code,ancestor_names,valid_from,valid_to
        DATED,{first},1900-01-01,2020-05-04
        DATED,{evening},2020-05-05,9999-12-31
        EDITED,{old},1900-01-01,2024-03-02
        EDITED,{new},2024-03-03,9999-12-31
        FIXED,{right},1900-01-01,2014-12-31
        FIXED,{later},2015-01-01,9999-12-31
        WITHDRAWN,{kept},1900-01-01,9999-12-31
        GONE,{last known},1900-01-01,9999-12-31

  - name: a_move_high_in_the_tree_reaches_the_bottom_and_a_loop_ends
    model: department_ancestry
    given:
      - input: ref('department_history')
        format: csv
        rows: |
          dbt_scd_id,source_system,department_code,parent_department_code,effective_from,dbt_valid_from
          1,s,LAB,DEPT,2010-01-01,2024-01-01 12:00Z
          1,s,DEPT,ARTS,2010-01-01,2024-01-01 12:00Z
          1,s,DEPT,SCIENCE,2020-07-01,2024-01-01 12:00Z
          1,s,LOOP,LOOP,2010-01-01,2024-01-01 12:00Z
    expect:
      format: csv
      rows: |
        ancestor_codes,valid_from,valid_to,is_in_loop
        "{ARTS,DEPT}",1900-01-01,2020-06-30,false
        "{SCIENCE,DEPT}",2020-07-01,9999-12-31,false
        "{ARTS,DEPT,LAB}",1900-01-01,2020-06-30,false
        "{SCIENCE,DEPT,LAB}",2020-07-01,9999-12-31,false
        "{LOOP}",1900-01-01,9999-12-31,true

  - name: an_account_that_only_the_ledger_knows_is_inferred
    model: dim_gl_account
    overrides: {vars: {star_subjects: {}}}
    given:
      - {input: ref('labels'), rows: []}
      - input: ref('gl_account_history')
        format: csv
        rows: |
          dbt_scd_id,source_system,gl_account_code,gl_account_name,effective_from,dbt_valid_from
          1,s,KNOWN,Old name,2010-01-01,2024-01-01 12:00Z
          1,s,KNOWN,New name,2020-01-01,2024-01-01 12:00Z
          1,s,KNOWN,Future name,2999-01-01,2024-01-01 12:00Z
      - input: ref('ledger_codes')
        rows:
          - {source_system: s, gl_account_code: KNOWN}
          - {source_system: s, gl_account_code: EARLY}
    expect:
      rows:
        - {gl_account_code: KNOWN, gl_account_name: New name, is_inferred: false}
        - {gl_account_code: EARLY, gl_account_name: Unknown, is_inferred: true}
        - {gl_account_code: Unknown, gl_account_name: Unknown, is_inferred: false}
        - {gl_account_code: Not applicable, gl_account_name: Not applicable, is_inferred: false}
