models:
  - name: stg_banner_security__grants
    description: One row for each pair of an organisation and a fund that a user may query.

unit_tests:
  - name: a_banner_user_needs_both_the_fund_and_the_organisation
    model: stg_banner_security__grants
    given:
      - input: source('banner_security', 'fobprof')
        format: csv
        rows: |
          fobprof_user_id,fobprof_master_fund_ind,fobprof_master_orgn_ind,_deleted
          MASTER,B,Q,false
          POSTS_ONLY,P,P,false
          ALL_FUNDS,Q,,false
          ALL_ORGS,,B,false
          PAIRED,,,false
          NO_FUND,,,false
          LEFT,B,B,true
      - input: source('banner_security', 'forusor')
        format: csv
        rows: |
          forusor_user_id_entered,forusor_coas_code,forusor_orgn_code,forusor_access_ind,_deleted
          ALL_FUNDS,U,10,Q,false
          PAIRED,U,10,B,false
          PAIRED,U,20,P,false
          NO_FUND,U,10,B,false
          LEFT,U,10,B,false
      - input: source('banner_security', 'forusfn')
        format: csv
        rows: |
          forusfn_user_id_entered,forusfn_coas_code,forusfn_fund_code,forusfn_ftyp_code,forusfn_access_ind,_deleted
          ALL_ORGS,U,,21,Q,false
          PAIRED,U,F1,21,Q,false
          LEFT,U,F1,,Q,false
    expect:
      format: csv
      rows: |
        username,scope,code,within_scope,within_code
        master,all,,,
        all_funds,department,U-10,,
        all_orgs,fund_type,U-21,,
        paired,department,U-10,fund,U-F1
