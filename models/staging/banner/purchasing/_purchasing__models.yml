models:
  - name: stg_banner__purchase_order_lines
    description: The present accounting of each complete, approved order that is not cancelled.
    config: {meta: {source_table: fprpoda}}
  - name: stg_banner__purchase_invoice_lines
    description: The accounting of each complete, approved invoice that is not cancelled, signed.
    config: {meta: {source_table: farinva}}
  - name: stg_banner__purchasing_postings
    description: What FGBTRND holds for each invoice, and each order's encumbrance and its relief.
  - name: stg_banner__vendors
    description: Each vendor and other payee. One-time vendors are one member.
    config: {meta: {source_table: ftvvend}}

unit_tests:
  - name: a_banner_order_counts_once_and_only_when_it_stands
    model: stg_banner__purchase_order_lines
    given:
      - input: source('banner', 'fpbpohd')
        format: csv
        rows: |
          fpbpohd_code,fpbpohd_change_seq_num,fpbpohd_complete_ind,fpbpohd_appr_ind,fpbpohd_cancel_ind,fpbpohd_single_acctg_ind,_deleted
          CHANGED,,Y,Y,,N,false
          CHANGED,1,Y,Y,,N,false
          WHOLE,,Y,Y,N,Y,false
          DRAFT,,,Y,,N,false
          WAITING,,Y,N,,N,false
          VOID,,Y,Y,Y,N,false
      - input: source('banner', 'fprpoda')
        format: csv
        rows: |
          fprpoda_pohd_code,fprpoda_change_seq_num,fprpoda_item,fprpoda_seq_num,fprpoda_amt,fprpoda_tax_amt,fprpoda_addl_chrg_amt,fprpoda_disc_amt,_deleted
          CHANGED,,1,1,100,20,3,1,false
          CHANGED,1,1,1,90,,,,false
          WHOLE,,0,1,50,,,,false
          DRAFT,,1,1,1,,,,false
          WAITING,,1,1,1,,,,false
          VOID,,1,1,1,,,,false
      - input: source('banner', 'fprpodt')
        format: csv
        rows: |
          fprpodt_pohd_code,fprpodt_change_seq_num,fprpodt_item,fprpodt_comm_code,fprpodt_comm_desc,_deleted
          CHANGED,1,1,OLD,Before,false
          CHANGED,,1,NEW,After,false
          CHANGED,,2,OTHER,Another item,false
          WHOLE,,2,A,Second,false
          WHOLE,,1,B,First,false
    expect:
      format: csv
      rows: |
        line_id,item_number,item_description,commodity_code,amount
        CHANGED|1|1,1,After,NEW,122.00
        WHOLE|0|1,,First,,50.00

  - name: a_banner_invoice_is_signed_and_needs_no_order_or_vendor
    model: stg_banner__purchase_invoice_lines
    given:
      - input: source('banner', 'fabinvh')
        format: csv
        rows: |
          fabinvh_code,fabinvh_pohd_code,fabinvh_vend_pidm,fabinvh_cr_memo_ind,fabinvh_open_paid_ind,fabinvh_complete_ind,fabinvh_appr_ind,fabinvh_cancel_ind,_deleted
          PAID,P1,7,N,P,Y,Y,N,false
          CREDIT,P2,7,Y,O,Y,Y,,false
          DIRECT,,,,,Y,Y,,false
          DRAFT,,7,,O,N,Y,,false
          WAITING,,7,,O,Y,,,false
          VOID,,7,,O,Y,Y,Y,false
      - input: source('banner', 'farinva')
        format: csv
        rows: |
          farinva_invh_code,farinva_item,farinva_seq_num,farinva_po_item,farinva_appr_amt,farinva_tax_amt,farinva_addl_chrg_amt,farinva_disc_amt,_deleted
          PAID,1,1,4,100,20,3,1,false
          CREDIT,0,2,,30,2,,,false
          DIRECT,1,1,,,,5,,false
          DRAFT,1,1,,1,,,,false
          WAITING,1,1,,1,,,,false
          VOID,1,1,,1,,,,false
      - input: source('banner', 'fabinck')
        rows:
          - {fabinck_invh_code: PAID, fabinck_check_num: GOOD, _deleted: false}
          - {fabinck_invh_code: PAID, fabinck_check_num: VOID, _deleted: false}
      - input: source('banner', 'fabchks')
        format: csv
        rows: |
          fabchks_check_num,fabchks_check_date,fabchks_cancel_ind,_deleted
          GOOD,2026-03-01,,false
          VOID,2026-03-02,Y,false
      - {input: ref('base_banner__fiscal_years'), rows: []}
    expect:
      format: csv
      rows: |
        invoice_number,order_line_id,vendor_code,is_paid,paid_on,amount
        PAID,P1|4|1,7,true,2026-03-01,122.00
        CREDIT,P2|0|2,7,false,,-32.00
        DIRECT,,ONE-TIME,false,,5.00

  - name: a_banner_payee_is_a_person_unless_known_to_be_a_company
    model: stg_banner__vendors
    given:
      - input: source('banner', 'ftvvend')
        format: csv
        rows: |
          ftvvend_pidm,ftvvend_entity_ind,ftvvend_term_date,_deleted
          1,C,,false
          2,P,2001-01-01,false
      - input: source('banner', 'fabinvh')
        format: csv
        rows: |
          fabinvh_vend_pidm,_deleted
          1,false
          3,false
          4,false
          ,false
      - {input: "source('banner', 'fpbpohd')", rows: []}
      - input: source('banner', 'spriden')
        format: csv
        rows: |
          spriden_surrogate_id,spriden_pidm,spriden_last_name,spriden_change_ind,spriden_entity_ind,_deleted
          1,1,Company,,C,false
          2,1,Former,N,C,false
          3,2,Sole trader,,C,false
          4,3,Student,,P,false
    expect:
      format: csv
      rows: |
        vendor_code,vendor_name,is_person,is_active
        1,Company,false,true
        2,Sole trader,true,false
        3,Student,true,false
        4,,true,false
        ONE-TIME,One-time vendors,false,false

  - name: banners_ledger_is_read_without_offsets_rolls_or_requisitions
    model: stg_banner__purchasing_postings
    given:
      - input: ref('base_banner__postings')
        format: csv
        rows: |
          fgbtrnd_doc_code,fgbtrnd_doc_seq_code,fgbtrnd_posting_period,fgbtrnd_ledger_ind,fgbtrnd_field_code,fgbtrnd_acct_code,measure,fgbtrnd_trans_amt,debit_sign,is_repeat
          P1,2,12,O,04,SPEND,commitment,100,1,false
          P1,2,12,O,05,SPEND,commitment,-100,1,false
          P1,2,00,O,04,SPEND,opening_commitment,100,1,false
          I1,3,01,O,04,SPEND,commitment,-40,1,false
          I1,3,01,O,03,SPEND,actual,40,1,false
          I1,3,01,G,02,PAYABLE,actual,40,-1,false
          I1,8,02,G,01,PAYABLE,actual,40,-1,false
          REFUND,3,01,G,01,STUDENTS,actual,7,1,false
          REFUND,3,01,G,02,PAYABLE,actual,7,-1,false
          GENERAL,3,01,O,04,SPEND,commitment,-9,1,false
      - input: source('banner', 'fgbtrnh')
        format: csv
        rows: |
          fgbtrnh_doc_code,fgbtrnh_doc_seq_code,fgbtrnh_acct_code,_deleted
          I1,3,SPEND,false
          I1,8,PAYABLE,false
          REFUND,3,STUDENTS,false
      - input: source('banner', 'fabinvh')
        rows:
          - {fabinvh_code: I1, fabinvh_pohd_code: P1, _deleted: false}
          - {fabinvh_code: GENERAL, fabinvh_pohd_code: E1, _deleted: false}
      - input: source('banner', 'fpbpohd')
        rows: [{fpbpohd_code: P1, _deleted: false}]
    expect:
      format: csv
      rows: |
        document_kind,document_number,amount
        order,P1,100.00
        order,P1,-40.00
        invoice,I1,40.00
        invoice,REFUND,7.00
