models:
  - name: purchase_order_lines
    description: >
      One row for each share of an order's item that is charged to one cost collector and
      account, as it stands today. Drafts, and unapproved, cancelled or deleted orders, are left out.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: order_amount_is_given
            column: amount
            required: true
            severity: tag
            status: Unknown
            advice: The order's line has no amount. Enter one, or delete the line.
          - name: order_date_is_possible
            rule: coalesce(ordered_on between '1950-01-01' and '2099-12-31', false)
            severity: tag
            advice: The order's date is missing or out of range. Correct it.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("record_id") }}'
        config: {meta: {required: true}}
      - name: order_number
        data_type: text
        description: '{{ doc("purchase_order_number") }}'
        config: {meta: {required: true, fixed: true}}
      - name: item_number
        data_type: integer
        description: '{{ doc("purchase_item_number") }}'
      - name: item_description
        data_type: text
        description: '{{ doc("purchase_item_description") }}'
      - name: commodity_code
        data_type: text
        description: '{{ doc("purchase_commodity_code") }}'
      - name: buyer_code
        data_type: text
        description: '{{ doc("purchase_buyer_code") }}'
      - name: is_standing
        data_type: boolean
        description: '{{ doc("purchase_is_standing") }}'
      - name: ordered_on
        data_type: date
        description: '{{ doc("purchase_ordered_on") }}'
        config: {meta: {required: true}}
      - name: is_closed
        data_type: boolean
        description: No more invoices are expected, so nothing is open.
        config: {meta: {required: true}}
      - name: is_encumbered
        data_type: boolean
        description: The ledger carries its open amount, so `purchasing_postings` gives that too.
      - name: vendor_code
        data_type: text
        description: '{{ doc("vendor_code") }}'
        config: {meta: {required: true}}
      - name: cost_collector_code
        data_type: text
        description: '{{ doc("cost_collector_code") }}'
        config: {meta: {required: true}}
      - name: gl_account_code
        data_type: text
        description: '{{ doc("gl_account_code") }}'
        config: {meta: {required: true}}
      - name: amount
        data_type: numeric
        description: What was ordered, in the ledger's own currency. A return is negative.
        config: {meta: {required: true}}

  - name: purchase_invoice_lines
    description: >
      One row for each share of a posted invoice or credit memo that is charged to one cost
      collector and account. Drafts, and unapproved or cancelled invoices, are left out.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: invoice_amount_is_given
            column: amount
            required: true
            severity: tag
            status: Unknown
            advice: The invoice's line has no amount. Enter one, or delete the line.
          - name: invoice_date_is_possible
            rule: coalesce(invoiced_on between '1950-01-01' and '2099-12-31', false)
            severity: tag
            advice: The invoice's date is missing or out of range. Correct it.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("record_id") }}'
        config: {meta: {required: true}}
      - name: invoice_number
        data_type: text
        description: '{{ doc("purchase_invoice_number") }}'
        config: {meta: {required: true, fixed: true}}
      - name: order_number
        data_type: text
        description: '{{ doc("purchase_order_number") }}'
      - name: order_line_id
        data_type: text
        description: '{{ doc("purchase_order_line_id") }}'
      - name: invoiced_on
        data_type: date
        description: The day on which it was posted.
        config: {meta: {required: true}}
      - name: fiscal_year
        data_type: integer
        description: The year of its posting. If it or the period is null, the month is that of `invoiced_on`.
      - name: fiscal_period
        data_type: integer
        description: '{{ doc("fiscal_period") }}'
      - name: due_on
        data_type: date
        description: The day on which payment is due.
      - name: paid_on
        data_type: date
        description: The day of the last payment, if it is paid and the day is known.
      - name: is_paid
        data_type: boolean
        description: '{{ doc("purchase_is_paid") }}'
        config: {meta: {required: true}}
      - name: is_credit_memo
        data_type: boolean
        description: '{{ doc("purchase_is_credit_memo") }}'
        config: {meta: {required: true}}
      - name: vendor_code
        data_type: text
        description: '{{ doc("vendor_code") }}'
        config: {meta: {required: true}}
      - name: cost_collector_code
        data_type: text
        description: '{{ doc("cost_collector_code") }}'
        config: {meta: {required: true}}
      - name: gl_account_code
        data_type: text
        description: '{{ doc("gl_account_code") }}'
        config: {meta: {required: true}}
      - name: amount
        data_type: numeric
        description: In the ledger's own currency. A credit memo is negative.
        config: {meta: {required: true}}

  - name: purchasing_postings
    description: >
      What the ledger holds for each document, which the stars must equal. It must not be worked
      out from the orders or invoices. A document may be given in several rows, which are added.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: document_kind
        data_type: text
        description: "`invoice` for what an invoice charged, or `order` for what an order still commits."
        config: {meta: {required: true}}
      - name: document_number
        data_type: text
        description: The `invoice_number` or `order_number`.
        config: {meta: {required: true}}
      - name: amount
        data_type: numeric
        description: Debit positive, in the ledger's own currency.
        config: {meta: {required: true}}
