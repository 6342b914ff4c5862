sources:
  - name: sap
    schema: raw_sap
    config:
      enabled: "{{ ('sap' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Purchasing
        subjects: [purchasing]
    tables:
      - name: lfa1
        description: Vendors. Tax numbers are never loaded.
        config:
          meta:
            key: [lifnr, mandt]
            person: lifnr
        columns:
          - {name: mandt, data_type: text}
          - {name: lifnr, data_type: text}
          - {name: name1, data_type: text, config: {meta: {personal: true, identifies: true}}}
          - {name: stkzn, data_type: text, description: Set for a natural person.}
          - {name: pernr, data_type: text, description: Set for an employee.}
          - {name: loevm, data_type: text}
          - {name: sperr, data_type: text}

      - name: ekko
        description: "Purchasing documents: orders, contracts and requests for quotation."
        config:
          meta:
            key: [ebeln, mandt]
        columns:
          - {name: mandt, data_type: text}
          - {name: ebeln, data_type: text}
          - {name: bukrs, data_type: text}
          - {name: bstyp, data_type: text}
          - {name: bsart, data_type: text}
          - {name: lifnr, data_type: text}
          - {name: ekgrp, data_type: text}
          - {name: waers, data_type: text}
          - {name: wkurs, data_type: numeric}
          - {name: bedat, data_type: text}
          - {name: loekz, data_type: text}
          - {name: memory, data_type: text}
          - {name: frgrl, data_type: text}

      - name: ekpo
        description: Their items, in the order's currency. Deleted ones remain, and returns are positive.
        config:
          meta:
            key: [ebeln, ebelp, mandt]
        columns:
          - {name: mandt, data_type: text}
          - {name: ebeln, data_type: text}
          - {name: ebelp, data_type: text}
          - {name: txz01, data_type: text}
          - {name: matkl, data_type: text}
          - {name: netwr, data_type: numeric}
          - {name: loekz, data_type: text}
          - {name: erekz, data_type: text}
          - {name: retpo, data_type: text}

      - name: ekkn
        description: Whom each item is charged to. A stock item has no row.
        config:
          meta:
            key: [ebeln, ebelp, mandt, zekkn]
        columns:
          - {name: mandt, data_type: text}
          - {name: ebeln, data_type: text}
          - {name: ebelp, data_type: text}
          - {name: zekkn, data_type: text}
          - {name: menge, data_type: numeric}
          - {name: sakto, data_type: text}
          - {name: kostl, data_type: text}
          - {name: aufnr, data_type: text}
          - {name: ps_psp_pnr, data_type: text}
          - {name: loekz, data_type: text}

      - name: ekbe
        description: Each item's receipts and invoices.
        config:
          meta:
            key: [belnr, gjahr, buzei, ebeln, ebelp, zekkn, vgabe, mandt]
            indexes: [[ebeln]]
        columns:
          - {name: mandt, data_type: text}
          - {name: ebeln, data_type: text}
          - {name: ebelp, data_type: text}
          - {name: zekkn, data_type: text}
          - {name: vgabe, data_type: text}
          - {name: gjahr, data_type: text}
          - {name: belnr, data_type: text}
          - {name: buzei, data_type: text}
          - {name: budat, data_type: text}
          - {name: dmbtr, data_type: numeric}
          - {name: shkzg, data_type: text}
