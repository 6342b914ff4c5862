models:
  - name: stg_kuali_security__grants
    description: One row for each account and person who answers for it or is an active delegate.

unit_tests:
  - name: only_active_principals_and_delegates_are_granted
    model: stg_kuali_security__grants
    given:
      - input: source('kuali_security', 'ca_account_t')
        format: csv
        rows: |
          fin_coa_cd,account_nbr,acct_fsc_ofc_uid,acct_spvsr_unvl_id,acct_mgr_unvl_id,_deleted
          BL,1,p1,p2,p9,false
      - input: source('kuali_security', 'ca_acct_delegate_t')
        format: csv
        rows: |
          fin_coa_cd,account_nbr,acct_dlgt_unvl_id,acct_dlgt_actv_cd,acct_dlgt_start_dt,_deleted
          BL,1,p3,Y,2030-01-01,false
          BL,2,p3,N,2020-01-01,false
      - input: source('kuali_security', 'krim_prncpl_t')
        format: csv
        rows: |
          prncpl_id,prncpl_nm,actv_ind,_deleted
          p1,officer,Y,false
          p2,retired,N,false
          p3,delegate,Y,false
    expect:
      format: csv
      rows: |
        username,code,starts_on
        officer,BL-1,
        delegate,BL-1,2030-01-01
