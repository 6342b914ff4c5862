models:
  - name: awards_exceptions
    description: Each award that fails a screen or is overridden.
  - name: awards_differences
    description: >
      Each award that the star lacks, has in excess or has another amount for; each whose direct and
      overhead funding do not make its total; and each grant's collector whose spending in the ledger
      goes to no award, or to several.

unit_tests:
  - name: lost_funding_and_miscounted_spending_differ
    model: awards_differences
    overrides:
      vars: {systems: [banner], subjects: {finance: [banner], awards: [banner]}}
    given:
      - input: ref('awards')
        format: csv
        rows: |
          source_system,line_id,amount,direct_amount,overhead_amount
          banner,right,100,70,30
          banner,uneven,100,70,20
          banner,lost,5,,
      - input: ref('fct_award_funding')
        format: csv
        rows: |
          source_system,line_id,original_amount
          banner,right,100
          banner,uneven,100
      - input: ref('award_bridge')
        format: csv
        rows: |
          cost_collector_key,has_spending
          1,true
          1,false
          2,true
          2,true
      - input: ref('dim_cost_collector')
        format: csv
        rows: |
          source_system,cost_collector_key,current_cost_collector_key,cost_collector_code,grant_code,department_code
          banner,1,1,once,G,D
          banner,2,2,twice,G,D
          banner,3,3,never,G,D
      - input: ref('fct_financial_balance')
        format: csv
        rows: |
          cost_collector_key,gl_account_key,actual_amount
          1,1,10
          2,1,20
          3,1,30
      - input: ref('dim_gl_account')
        rows: [{gl_account_key: 1, account_category: Expense}]
    expect:
      format: csv
      rows: |
        difference,can_be_accepted
        -5,false
        10,true
        20,true
        -30,true
