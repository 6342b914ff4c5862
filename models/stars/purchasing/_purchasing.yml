models:
  - name: purchasing_codes
    description: Every code that an order or invoice has used, so that none lacks a member.
  - name: fct_purchase_invoice_line
    description: One row for each share of an invoice that is charged to one collector and account.
  - name: fct_purchase_order_line
    description: >
      One row for each share of an order's item that is charged to one collector and account. It is
      an accumulating snapshot: the row changes as the line is invoiced and paid.

unit_tests:
  - name: an_order_line_accumulates_its_invoices_and_is_never_overdrawn
    model: fct_purchase_order_line
    overrides:
      vars: {currency: USD, ledger_currencies: {abroad: EUR}}
    given:
      - input: ref('purchase_order_lines')
        format: csv
        rows: |
          source_system,order_number,line_id,ordered_on,is_closed,amount
          s,P,part,2026-01-05,false,100
          s,P,over,2026-01-05,false,100
          s,P,short,2026-01-05,true,100
          s,P,dropped,2026-01-05,true,100
          s,P,return,2026-01-05,false,-100
          abroad,P,part,2026-01-05,false,100
          abroad,P,no rate,2026-01-06,false,100
      - input: ref('fct_purchase_invoice_line')
        format: csv
        rows: |
          source_system,order_number,order_line_id,date_key,paid_date_key,is_paid,ledger_amount,invoiced_amount
          s,P,part,20260110,20260120,true,50,50.00
          s,P,part,20260201,-1,false,-10,-10.00
          s,P,over,20260110,-1,false,120,120.00
          s,P,short,20260110,20260120,true,90,90.00
          abroad,P,part,20260110,-1,false,40,120.00
      - input: ref('dim_conversion')
        rows:
          - {conversion_key: 1, unit: EUR, common_unit: USD, day: 2026-01-05, factor: 2, is_withdrawn: false}
      - {input: ref('dim_cost_collector'), rows: []}
      - {input: ref('dim_gl_account'), rows: []}
      - {input: ref('dim_vendor'), rows: []}
      - {input: ref('dim_audit'), rows: []}
    expect:
      format: csv
      rows: |
        source_system,line_id,order_status,ordered_amount,invoiced_amount,paid_amount,open_amount,first_invoice_date_key,last_invoice_date_key,last_paid_date_key
        s,part,Open,100.00,40.00,50.00,60.00,20260110,20260201,20260120
        s,over,Invoiced,100.00,120.00,0.00,0.00,20260110,20260110,-1
        s,short,Paid,100.00,90.00,90.00,0.00,20260110,20260110,20260120
        s,dropped,Closed,100.00,0.00,0.00,0.00,-1,-1,-1
        s,return,Open,-100.00,0.00,0.00,-100.00,-1,-1,-1
        abroad,part,Open,200.00,120.00,0.00,120.00,20260110,20260110,-1
        abroad,no rate,Open,,0.00,0.00,,-1,-1,-1
