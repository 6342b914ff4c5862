models:
  - name: stg_banner__pay_lines
    description: NHRDIST, signed, less its liabilities and net pay.
    config: {meta: {source_table: nhrdist}}
  - name: stg_banner__pay_totals
    description: The operating ledger's actual lines of payroll's rule classes.
  - name: stg_banner__funding_shares
    description: Each NBRJLBD row that takes effect, with the day that it ends.
    config: {meta: {source_table: nbrjlbd}}

unit_tests:
  - name: pay_is_signed_sorted_by_rule_class_and_kept_in_its_fiscal_year
    description: Net pay, deductions and the balance sheet's side stay out. An unknown class has no measure.
    model: stg_banner__pay_lines
    overrides: {vars: {fiscal_year_start_month: 7}}
    given:
      - input: source('banner', 'nhrdist')
        format: csv
        rows: |
          nhrdist_surrogate_id,nhrdist_rucl_code,nhrdist_doc_code,nhrdist_orgn_code,nhrdist_fisc_code,nhrdist_trans_date,nhrdist_seq_no,nhrdist_amt,nhrdist_dr_cr_ind,_deleted
          1,PAY,F1,10,2025,2024-08-15,0,100,D,false
          2,PAY,F2,10,2025,2025-07-03,1,40,C,false
          3,PAY,,10,2025,2024-08-15,0,7,D,false
          4,ENC,F3,10,2025,2024-06-20,0,30,-,false
          5,NET,F1,10,2025,2024-08-15,0,75,C,false
          6,PAY,F1,,2025,2024-08-15,0,100,C,false
          7,OURS,F1,10,,2024-08-15,0,5,D,false
      - input: ref('banner_pay_rules')
        rows:
          - {rule_class: PAY, measure: actual}
          - {rule_class: ENC, measure: commitment}
          - {rule_class: NET, measure: left_out}
    expect:
      format: csv
      rows: |
        line_id,measure,fiscal_year,fiscal_period,is_adjustment,amount
        1,actual,2025,2,false,100.00
        2,actual,2025,12,true,-40.00
        3,unposted,2025,2,false,7.00
        4,commitment,2025,1,false,-30.00
        7,,2025,2,false,5.00

  - name: a_jobs_funding_is_replaced_whole_and_ends_with_the_job
    model: stg_banner__funding_shares
    given:
      - input: source('banner', 'nbrjlbd')
        format: csv
        rows: |
          nbrjlbd_surrogate_id,nbrjlbd_pidm,nbrjlbd_posn,nbrjlbd_suff,nbrjlbd_effective_date,nbrjlbd_fund_code,nbrjlbd_percent,_deleted
          1,7,A,00,2020-01-01,X,60,false
          2,7,A,00,2020-01-01,Y,40,false
          3,7,A,00,2021-01-01,Z,100,false
          4,7,A,00,2021-01-01,Y,0,false
          5,7,A,00,2023-01-01,X,100,false
          6,7,A,SC,2020-06-01,X,100,false
      - input: source('banner', 'nbrbjob')
        rows: [{nbrbjob_pidm: 7, nbrbjob_posn: A, nbrbjob_suff: "00", nbrbjob_end_date: "2022-06-30", _deleted: false}]
    expect:
      format: csv
      rows: |
        line_id,ends_on
        funding|1,2020-12-31
        funding|2,2020-12-31
        funding|3,2022-06-30
        funding|6,9999-12-31
