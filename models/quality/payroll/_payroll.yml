models:
  - name: payroll_exceptions
    description: Each line of pay or funding that fails a screen or is overridden.
  - name: payroll_line_differences
    description: Each such line that its star lacks, has in excess, or has another amount for.
  - name: pay_document_differences
    description: Each document and accounting string whose actual pay is not the source's own total.
  - name: payroll_differences
    description: Both of those, less documents on their way to the ledger; and funding that is not 100 percent.

unit_tests:
  - name: pay_is_reconciled_by_document_and_not_by_person
    model: pay_document_differences
    given:
      - input: ref('fct_pay_distribution')
        format: csv
        rows: |
          document_number,accounting_string,person_key,measure,original_amount
          agrees,C A - - -,1,actual,60
          agrees,C A - - -,2,actual,40
          agrees,C A - - -,2,commitment,900
          recoded,C A - - -,1,actual,5
          waiting,C A - - -,1,actual,7
      - input: ref('pay_totals')
        format: csv
        rows: |
          document_number,cost_collector_code,gl_account_code,amount
          agrees,C,A,100
          recoded,C,B,5
    expect:
      format: csv
      rows: |
        document_number,accounting_string,difference,is_posted
        recoded,C A - - -,5,true
        recoded,C B - - -,-5,true
        waiting,C A - - -,7,false
