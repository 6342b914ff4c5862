sources:
  - name: banner
    schema: raw_banner
    config:
      enabled: "{{ ('banner' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Purchasing office
        source_schema: fimsmgr
        subjects: [purchasing]
    tables:
      - name: fpbpohd
        description: Order headers. The present one has no change number, and the others are its history.
        config:
          meta:
            key: [fpbpohd_code, fpbpohd_change_seq_num]
        columns:
          - {name: fpbpohd_code, data_type: text}
          - {name: fpbpohd_change_seq_num, data_type: integer}
          - {name: fpbpohd_po_date, data_type: timestamp}
          - {name: fpbpohd_vend_pidm, data_type: integer}
          - {name: fpbpohd_buyr_code, data_type: text}
          - {name: fpbpohd_po_type_ind, data_type: text}
          - {name: fpbpohd_complete_ind, data_type: text}
          - {name: fpbpohd_appr_ind, data_type: text}
          - {name: fpbpohd_cancel_ind, data_type: text}
          - {name: fpbpohd_closed_ind, data_type: text}
          - {name: fpbpohd_single_acctg_ind, data_type: text}

      - name: fprpodt
        description: Order items.
        config:
          meta:
            key: [fprpodt_pohd_code, fprpodt_change_seq_num, fprpodt_item]
        columns:
          - {name: fprpodt_pohd_code, data_type: text}
          - {name: fprpodt_change_seq_num, data_type: integer}
          - {name: fprpodt_item, data_type: integer}
          - {name: fprpodt_comm_code, data_type: text}
          - {name: fprpodt_comm_desc, data_type: text}

      - name: fprpoda
        description: Order accounting, for an item or for the whole document.
        config:
          meta:
            key: [fprpoda_pohd_code, fprpoda_change_seq_num, fprpoda_item, fprpoda_seq_num]
        columns:
          - {name: fprpoda_pohd_code, data_type: text}
          - {name: fprpoda_change_seq_num, data_type: integer}
          - {name: fprpoda_item, data_type: integer}
          - {name: fprpoda_seq_num, data_type: integer}
          - {name: fprpoda_coas_code, data_type: text}
          - {name: fprpoda_fund_code, data_type: text}
          - {name: fprpoda_orgn_code, data_type: text}
          - {name: fprpoda_acct_code, data_type: text}
          - {name: fprpoda_amt, data_type: "numeric(17,2)"}
          - {name: fprpoda_disc_amt, data_type: "numeric(17,2)"}
          - {name: fprpoda_tax_amt, data_type: "numeric(17,2)"}
          - {name: fprpoda_addl_chrg_amt, data_type: "numeric(17,2)"}

      - name: fabinvh
        description: Invoice and credit memo headers. A one-time vendor's name, which may be a person's, is never loaded.
        config:
          meta:
            key: [fabinvh_code]
            indexes: [[fabinvh_pohd_code]]
        columns:
          - {name: fabinvh_code, data_type: text}
          - {name: fabinvh_pohd_code, data_type: text}
          - {name: fabinvh_vend_pidm, data_type: integer}
          - {name: fabinvh_trans_date, data_type: timestamp}
          - {name: fabinvh_pmt_due_date, data_type: timestamp}
          - {name: fabinvh_cr_memo_ind, data_type: text}
          - {name: fabinvh_open_paid_ind, data_type: text}
          - {name: fabinvh_complete_ind, data_type: text}
          - {name: fabinvh_appr_ind, data_type: text}
          - {name: fabinvh_cancel_ind, data_type: text}

      - name: farinva
        description: Invoice accounting. A credit memo is stored positive.
        config:
          meta:
            key: [farinva_invh_code, farinva_item, farinva_seq_num]
        columns:
          - {name: farinva_invh_code, data_type: text}
          - {name: farinva_item, data_type: integer}
          - {name: farinva_seq_num, data_type: integer}
          - {name: farinva_po_item, data_type: integer}
          - {name: farinva_fsyr_code, data_type: text}
          - {name: farinva_period, data_type: text}
          - {name: farinva_coas_code, data_type: text}
          - {name: farinva_fund_code, data_type: text}
          - {name: farinva_orgn_code, data_type: text}
          - {name: farinva_acct_code, data_type: text}
          - {name: farinva_appr_amt, data_type: "numeric(17,2)"}
          - {name: farinva_disc_amt, data_type: "numeric(17,2)"}
          - {name: farinva_tax_amt, data_type: "numeric(17,2)"}
          - {name: farinva_addl_chrg_amt, data_type: "numeric(17,2)"}

      - name: fabinck
        description: The cheques that paid each invoice.
        config:
          meta:
            indexes: [[fabinck_invh_code], [fabinck_check_num]]
            optional: true
        columns:
          - {name: fabinck_invh_code, data_type: text}
          - {name: fabinck_check_num, data_type: text}

      - name: fabchks
        description: Cheques, voided ones too.
        config:
          meta:
            key: [fabchks_check_num, fabchks_bank_code]
            optional: true
        columns:
          - {name: fabchks_check_num, data_type: text}
          - {name: fabchks_bank_code, data_type: text}
          - {name: fabchks_check_date, data_type: timestamp}
          - {name: fabchks_cancel_ind, data_type: text}

      - name: ftvvend
        description: Vendors. The tax number is never loaded.
        config:
          meta:
            key: [ftvvend_pidm]
        columns:
          - {name: ftvvend_pidm, data_type: integer}
          - {name: ftvvend_term_date, data_type: timestamp}
          - {name: ftvvend_entity_ind, data_type: text}
