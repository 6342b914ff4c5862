unit_tests:
  - name: banner_control_accounts_and_duplicate_buckets_are_repeats
    model: base_banner__postings
    given:
      - input: source('banner', 'fgbtrnd')
        format: csv
        rows: |
          fgbtrnd_surrogate_id,fgbtrnd_coas_code,fgbtrnd_fsyr_code,fgbtrnd_posting_period,fgbtrnd_ledger_ind,fgbtrnd_field_code,fgbtrnd_acct_code,_deleted
          1,U,99,03,O,03,SPEND,false
          2,U,99,03,G,01,CONTROL,false
          3,U,00,00,G,01,CASH,false
          4,U,00,01,O,06,SPEND,false
          5,U,00,01,O,99,NEW,false
          6,U,00,01,O,03,SPEND,true
      - input: ref('base_banner__accounts')
        format: csv
        rows: |
          chart_code,account_code,internal_type_code,is_newest
          U,SPEND,70,true
          U,SPEND,70,false
          U,CONTROL,30,true
          U,CASH,10,true
      - input: ref('base_banner__fiscal_years')
        rows:
          - {chart_code: U, year_code: "99", fiscal_year: 1999}
          - {chart_code: U, year_code: "00", fiscal_year: 2000}
      - input: ref('banner_ledger_fields')
        format: csv
        rows: |
          ledger,field_code,measure,opening_measure
          O,03,actual,opening_actual
          O,06,repeat,repeat
          G,01,actual,opening_actual
    expect:
      format: csv
      rows: |
        fgbtrnd_surrogate_id,fiscal_year,measure,is_repeat
        1,1999,actual,false
        2,1999,actual,true
        3,2000,opening_actual,false
        4,2000,repeat,true
        5,2000,memo,false

  - name: banner_amounts_are_debit_positive_and_pay_lines_are_known
    model: stg_banner__ledger_lines
    given:
      - input: ref('base_banner__postings')
        format: csv
        rows: |
          fgbtrnd_surrogate_id,fgbtrnd_ledger_ind,fgbtrnd_field_code,fgbtrnd_trans_amt,debit_sign,internal_type_code,fgbtrnd_coas_code,fgbtrnd_fund_code,fgbtrnd_orgn_code,is_repeat
          1,O,03,10,-1,50,U,F,D,false
          2,O,03,-20,1,60,U,F,D,false
          3,G,01,30,-1,20,U,F,,false
          4,G,02,40,1,10,U,F,,false
          5,G,01,50,1,30,U,F,,true
          6,O,03,60,1,,U,F,D,false
      - {input: ref('base_banner__accounts'), rows: []}
      - input: source('banner', 'fgbtrnh')
        rows: []
    expect:
      format: csv
      rows: |
        line_id,amount,cost_collector_code,is_payroll
        1,-10.00,U-F-D,
        2,-20.00,U-F-D,true
        3,30.00,U-F,
        4,-40.00,U-F,
        6,60.00,U-F-D,true

  - name: banner_cumulative_totals_become_movements
    model: stg_banner__ledger_totals
    given:
      - input: source('banner', 'fgbopal')
        rows:
          - fgbopal_coas_code: U
            fgbopal_acct_code: FEES
            fgbopal_12_ytd_actv: 100
            fgbopal_13_ytd_actv: 100
            fgbopal_14_ytd_actv: 130
            _deleted: false
      - {input: "source('banner', 'fgbgenl')", rows: []}
      - {input: ref('base_banner__fiscal_years'), rows: []}
      - input: ref('base_banner__accounts')
        rows:
          - {chart_code: U, account_code: FEES, debit_sign: -1, is_newest: true}
    expect:
      rows:
        - {fiscal_period: 12, measure: actual, amount: "-100.00"}
        - {fiscal_period: 14, measure: actual, amount: "-30.00"}
