unit_tests:
  - name: sap_lines_are_posted_signed_scaled_and_of_one_client
    model: base_sap__postings
    overrides:
      vars: &settings
        sap_client: "100"
        sap_controlling_area: A
        sap_root_set: TOP
        sap_language: D
        sap_posted_statuses: ["", A, B]
        sap_first_year: 2020
        sap_fiscal_year_offset: 0
        sap_payroll_origins: [HRPAY]
        sap_rate_type: M
        sap_last_rate_days: 10
        fiscal_year_start_month: 7
        currency: USD
        common_units: []
    given:
      - input: source('sap', 'bkpf')
        format: csv
        rows: |
          mandt,bukrs,gjahr,belnr,budat,monat,bstat,_deleted
          100,1,2025,special,20250630,13," ",false
          000,1,2025,special,20250101,07,,false
          100,1,2026,special,2025-07-02,01,,false
          100,1,2025,sample,20250630,12,M,false
          100,1,2025,unset,00000000,12,,false
          100,1,2025,invalid,20250231,08,,false
          100,1,2019,archived,20190101,07,,false
      - input: source('sap', 'bseg')
        format: csv
        rows: |
          mandt,bukrs,gjahr,belnr,buzei,shkzg,dmbtr,kostl,projk,_deleted
          100,1,2025,special,1,S,1,0000004100,00000000,false
          000,1,2025,special,1,S,2,0000004100,00000000,false
          100,1,2026,special,1,H,3,4100,00000007,false
          100,1,2025,sample,1,S,4,,,false
          100,1,2025,unset,1,h,5,0A1,,false
          100,1,2025,invalid,1,S,6," ",,false
          100,1,2019,archived,1,S,7,,,false
      - input: ref('base_sap__companies')
        rows: [{bukrs: "1", amount_scale: 100}]
    expect:
      format: csv
      rows: |
        line_id,fiscal_period,posting_date,cost_centre,wbs_number,amount
        1-2025-special-1,13,2025-06-30,4100,,100
        1-2026-special-1,1,2025-07-02,4100,7,-300
        1-2025-unset-1,12,,0A1,,-500
        1-2025-invalid-1,8,,,,600

  - name: sap_amounts_take_their_currencys_decimals
    model: base_sap__companies
    overrides:
      vars:
        {sap_client: "100", sap_company_codes: [J, K, E], sap_extract_has_true_decimals: false}
    given:
      - input: source('sap', 't001')
        format: csv
        rows: |
          mandt,bukrs,waers,_deleted
          100,J,JPY,false
          100,K,KWD,false
          100,E,EUR,false
          100,X,EUR,false
      - input: source('sap', 'tcurx')
        format: csv
        rows: |
          currkey,currdec,_deleted
          JPY,0,false
          KWD,3,false
    expect:
      format: csv
      rows: |
        bukrs,amount_scale
        J,100
        K,0.1
        E,1

  - name: sap_real_collectors_and_payroll_documents
    model: stg_sap__ledger_lines
    overrides: {vars: *settings}
    given:
      - input: ref('base_sap__postings')
        format: csv
        rows: |
          line_id,mandt,bukrs,gjahr,belnr,origin,cost_centre,order_number,wbs_number
          real order,100,1,2025,1,BKPF,7,7,
          statistical order,100,1,2025,1,HRPAY,7,8,
          real element,100,1,2025,2,BKPF,7,8,7
          statistical element,100,1,2025,3,BKPF,7,7,8
          none,100,1,2025,1,,,,
      - input: ref('base_sap__cost_objects')
        format: csv
        rows: |
          kind,object_number,cost_collector_code,is_statistical
          OR,7,OR-7,false
          OR,8,OR-8,true
          WBS,7,WBS-A,false
          WBS,8,WBS-B,true
      - input: source('sap', 'bseg')
        format: csv
        rows: |
          mandt,bukrs,gjahr,belnr,hkont,_deleted
          100,1,2025,1,0000000050,false
          100,1,2025,2,0000000050,false
          100,1,2025,2,0000000150,false
          100,1,2025,3,0000000999,false
      - input: ref('sap_account_ranges')
        format: csv
        rows: |
          first_account,last_account,is_payroll
          1,99,false
          100,199,true
      - {input: ref('base_sap__totals'), rows: []}
    expect:
      format: csv
      rows: |
        line_id,cost_collector_code,sub_collector_code,is_payroll
        real order,OR-7,,false
        statistical order,CC-7,OR-8,true
        real element,WBS-A,OR-8,true
        statistical element,OR-7,WBS-B,true
        none,CO-1,,false

  - name: sap_sets_hold_padded_ranges_less_exclusions
    model: base_sap__cost_centre_sets
    overrides: {vars: *settings}
    given:
      - input: source('sap', 'csks')
        format: csv
        rows: |
          mandt,kokrs,kostl,_deleted
          100,A,0000000095,false
          100,A,0000000095,false
          100,A,0000000100,false
          100,A,0000000110,false
          100,A,0000000300,false
          100,B,0000000096,false
      - input: ref('base_sap__sets')
        format: csv
        rows: |
          setname,sets_above
          ONE,{TOP}
          TWO,{TOP}
          SHARED,"{TOP,ONE}"
          SHARED,"{TOP,TWO}"
      - input: source('sap', 'setleaf')
        format: csv
        rows: |
          mandt,setclass,subclass,setname,valsign,valoption,valfrom,valto,_deleted
          100,0101,A,ONE,I,BT,90,0000000120,false
          100,0101,A,ONE,E,EQ,0000000100,,false
          100,0101,A,TWO,I,EQ,0000000110,,false
          100,0106,A,TWO,I,EQ,0000000095,,false
          100,0101,A,ELSEWHERE,I,EQ,0000000095,,false
          100,0101,A,SHARED,I,EQ,0000000300,,false
    expect:
      format: csv
      rows: |
        cost_centre,places,department_code
        95,1,ONE
        100,0,
        110,2,
        300,2,

  - name: sap_rates_are_inverted_indirect_and_in_ratios
    model: stg_sap__conversion_rates
    overrides: {vars: *settings}
    given:
      - input: source('sap', 'tcurr')
        format: csv
        rows: |
          mandt,kurst,fcurr,tcurr,gdatu,ukurs,_deleted
          100,M,EUR,USD,79759898,1.1,false
          100,M,EUR,USD,79759798,-0.8,false
          100,B,EUR,USD,79759798,9,false
          100,M,USD,EUR,79759798,0.7,false
          100,M,JPY,USD,79759898,0.7,false
      - input: source('sap', 'tcurf')
        format: csv
        rows: |
          mandt,kurst,fcurr,tcurr,gdatu,ffact,tfact,_deleted
          100,M,EUR,USD,79999898,1,1,false
          100,M,USD,EUR,79999898,1,1,false
          100,M,JPY,USD,79999898,1000,1,false
          100,M,JPY,USD,79899898,100,1,false
          100,M,JPY,USD,79749898,1,1,false
    expect:
      format: csv
      rows: |
        starts_on,ends_on,base_unit,unit,rate
        2024-01-01,2024-01-31,EUR,USD,1.1
        2024-02-01,2024-02-10,EUR,USD,1.25
        2024-01-01,2024-01-10,JPY,USD,0.007
