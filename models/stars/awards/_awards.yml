models:
  - name: awards_codes
    description: Every code that an award has used, so that none lacks a member.
  - name: dim_award
    description: One row for each award, as it is today. It has no amounts, since all may read it.
  - name: dim_sponsor
    description: One row for each sponsor.
  - name: award_bridge
    description: >
      One row for each award and each of its collectors. An award has one lead collector, and a
      collector's spending goes to one award. Like a dimension, it is compared whole.
  - name: fct_award_funding
    description: One row for each award, with its funding to date, on its lead collector.
  - name: overhead_accounts
    description: The accounts that `overhead_rates` says overhead is posted to.

unit_tests:
  - name: neither_funding_nor_spending_is_counted_twice_or_dropped
    model: award_bridge
    given:
      - input: ref('awards')
        format: csv
        rows: |
          source_system,line_id,starts_on,department_code
          erp,first,2020-07-01,HOME
          erp,renewal,2023-07-01,HOME
          erp,unfunded,2024-07-01,HOME
      - input: ref('award_collectors')
        format: csv
        rows: |
          source_system,award_code,cost_collector_code
          erp,first,A
          erp,first,B
          erp,renewal,B
          erp,missing,C
      - input: ref('dim_cost_collector')
        format: csv
        rows: |
          source_system,cost_collector_code,cost_collector_key,department_code,valid_from,valid_to
          erp,A,1,AWAY,1900-01-01,9999-12-31
          erp,B,2,HOME,1900-01-01,9999-12-31
          erp,C,3,HOME,1900-01-01,9999-12-31
      - {input: ref('dim_award'), rows: []}
      - {input: ref('dim_sponsor'), rows: []}
      - {input: ref('person_keys'), rows: []}
    expect:
      format: csv
      rows: |
        line_id,cost_collector_key,collector_count,is_lead,is_shared,has_spending
        first,1,2,false,false,true
        first,2,2,true,true,false
        renewal,2,1,true,true,true
        unfunded,-1,1,true,false,false
        missing,3,1,true,false,true
