models:
  - name: purchase_order_line
    description: >
      One row for each share of an order's item that is charged to one cost collector and account,
      with how much of it is invoiced, paid and open today.
    columns:
      - name: date_key
        description: Joins `calendar_date` on the day of the order. 0 if that is not known.
      - name: first_invoice_date_key
        description: Joins `calendar_date` on the day of its first invoice. -1 until there is one.
      - name: last_invoice_date_key
        description: Joins `calendar_date` on the day of its latest invoice. -1 until there is one.
      - name: last_paid_date_key
        description: Joins `calendar_date` on the day of its latest payment. -1 until there is one.
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: cost_collector_key, description: '{{ doc("cost_collector_key") }}'}
      - {name: current_cost_collector_key, description: '{{ doc("current_cost_collector_key") }}'}
      - {name: gl_account_key, description: '{{ doc("gl_account_key") }}'}
      - {name: vendor_key, description: '{{ doc("vendor_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("record_id") }}'}
      - {name: order_number, description: '{{ doc("purchase_order_number") }}'}
      - {name: item_number, description: '{{ doc("purchase_item_number") }}'}
      - {name: item_description, description: '{{ doc("purchase_item_description") }}'}
      - {name: commodity_code, description: '{{ doc("purchase_commodity_code") }}'}
      - {name: buyer_code, description: '{{ doc("purchase_buyer_code") }}'}
      - {name: is_standing, description: '{{ doc("purchase_is_standing") }}'}
      - {name: order_status, description: '{{ doc("purchase_order_status") }}'}
      - {name: ordered_amount, description: '{{ doc("purchase_ordered_amount") }}'}
      - {name: invoiced_amount, description: '{{ doc("purchase_invoiced_amount") }}'}
      - {name: paid_amount, description: '{{ doc("purchase_paid_amount") }}'}
      - {name: open_amount, description: '{{ doc("purchase_open_amount") }}'}
      - {name: original_currency, description: '{{ doc("purchase_original_currency") }}'}
      - {name: original_amount, description: '{{ doc("purchase_original_amount") }}'}

  - name: purchase_invoice_line
    description: >
      One row for each share of an invoice or credit memo that is charged to one cost collector and
      account.
    columns:
      - name: date_key
        description: Joins `calendar_date` on the day of posting. 0 if that is not known.
      - name: due_date_key
        description: Joins `calendar_date` on the day that payment is due. 0 if that is not known.
      - name: paid_date_key
        description: Joins `calendar_date` on the day of payment. -1 until it is paid, and 0 if the day is not known.
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: cost_collector_key, description: '{{ doc("cost_collector_key") }}'}
      - {name: current_cost_collector_key, description: '{{ doc("current_cost_collector_key") }}'}
      - {name: gl_account_key, description: '{{ doc("gl_account_key") }}'}
      - {name: vendor_key, description: '{{ doc("vendor_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("record_id") }}'}
      - {name: invoice_number, description: '{{ doc("purchase_invoice_number") }}'}
      - name: order_number
        description: The purchase order, or `No order` if it was paid directly.
      - {name: order_line_id, description: '{{ doc("purchase_order_line_id") }}'}
      - {name: is_credit_memo, description: '{{ doc("purchase_is_credit_memo") }}'}
      - {name: is_paid, description: '{{ doc("purchase_is_paid") }}'}
      - {name: invoiced_amount, description: '{{ doc("purchase_invoiced_amount") }}'}
      - {name: paid_amount, description: '{{ doc("purchase_paid_amount") }}'}
      - {name: original_currency, description: '{{ doc("purchase_original_currency") }}'}
      - {name: original_amount, description: '{{ doc("purchase_original_amount") }}'}
