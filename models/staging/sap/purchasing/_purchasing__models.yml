models:
  - name: base_sap__order_shares
    description: Each account assignment of an order's item, with its real collector and its part of the item.
  - name: base_sap__vendor_documents
    description: Each posted invoice or credit memo in the ledger, with what its vendor's lines say.
  - name: stg_sap__vendors
    description: Vendors.
    config: {meta: {source_table: lfa1}}
  - name: stg_sap__purchase_order_lines
    description: The shares of released orders' items, in the company code's currency.
    config: {meta: {source_table: ekpo}}
  - name: stg_sap__purchase_invoice_lines
    description: Invoices in the orders' history, and what vendors' documents charge with no order.
    config: {meta: {source_table: ekbe}}
  - name: stg_sap__purchasing_postings
    description: What the ledger owes the vendor for each invoice.

unit_tests:
  - name: sap_items_are_shared_by_quantity
    model: base_sap__order_shares
    overrides:
      vars: &settings
        {sap_client: "100", sap_rate_type: M, sap_extract_has_true_decimals: false}
    given:
      - input: source('sap', 'ekko')
        rows: [{mandt: "100", ebeln: A, bukrs: "1", _deleted: false}]
      - input: source('sap', 'ekpo')
        format: csv
        rows: |
          mandt,ebeln,ebelp,_deleted
          100,A,split,false
          100,A,stock,false
          100,A,limit,false
      - input: source('sap', 'ekkn')
        format: csv
        rows: |
          mandt,ebeln,ebelp,zekkn,menge,kostl,loekz,_deleted
          100,A,split,01,1,0000000007,,false
          100,A,split,02,9,0000000008,X,false
          100,A,split,03,3,0000000009,,false
          100,A,limit,01,0,0000000007,,false
          100,A,limit,02,0,0000000008,,false
      - {input: ref('base_sap__companies'), rows: [{bukrs: "1"}]}
      - {input: ref('base_sap__cost_objects'), rows: []}
    expect:
      format: csv
      rows: |
        line_id,cost_collector_code,share_from,share_to
        A-split-01,CC-7,0,0.25
        A-split-03,CC-9,0.25,1
        A-stock-00,CO-1,0,1
        A-limit-01,CC-7,0,1
        A-limit-02,CC-8,0,0

  - name: sap_orders_are_released_signed_and_converted
    model: stg_sap__purchase_order_lines
    overrides: {vars: *settings}
    given:
      - input: ref('base_sap__order_shares')
        format: csv
        rows: |
          line_id,ebeln,ebelp,bukrs,share_from,share_to
          first half,A,1,1,0,0.5
          second half,A,1,1,0.5,1
          deleted,A,2,1,0,1
          return,A,3,1,0,1
          contract,B,1,1,0,1
          unreleased,C,1,1,0,1
          yen,D,1,1,0,1
      - input: source('sap', 'ekko')
        format: csv
        rows: |
          mandt,ebeln,bstyp,frgrl,waers,wkurs,bedat,_deleted
          100,A,F,,EUR,1,20250101,false
          100,B,K,,EUR,1,20250101,false
          100,C,F,X,EUR,1,20250101,false
          100,D,F,,JPY,0.6,20250101,false
      - input: source('sap', 'ekpo')
        format: csv
        rows: |
          mandt,ebeln,ebelp,netwr,loekz,retpo,_deleted
          100,A,1,0.03,,,false
          100,A,2,5,L,,false
          100,A,3,7,,X,false
          100,B,1,1,,,false
          100,C,1,1,,,false
          100,D,1,10,,,false
      - {input: ref('base_sap__companies'), rows: [{bukrs: "1", currency: EUR}]}
      - input: source('sap', 'tcurx')
        rows: [{currkey: JPY, currdec: 0, _deleted: false}]
      - input: source('sap', 'tcurf')
        format: csv
        rows: |
          mandt,kurst,fcurr,tcurr,gdatu,ffact,tfact,_deleted
          100,M,JPY,EUR,79999898,100,1,false
    expect:
      format: csv
      rows: |
        line_id,amount
        first half,0.02
        second half,0.01
        return,-7.00
        yen,6.00
