models:
  - name: open_orders
    description: >
      Which commitments are open or stale? One row for each order, cost collector and account with
      something still open. For the stale ones, filter on `last_activity_on`.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: cost_collector_code, description: '{{ doc("cost_collector_code") }}'}
      - {name: gl_account_code, description: '{{ doc("gl_account_code") }}'}
      - {name: gl_account_name, description: '{{ doc("gl_account_name") }}'}
      - {name: order_number, description: '{{ doc("purchase_order_number") }}'}
      - {name: vendor_name, description: '{{ doc("purchase_vendor_name") }}'}
      - {name: is_standing, description: '{{ doc("purchase_is_standing") }}'}
      - {name: ordered_on, description: '{{ doc("purchase_ordered_on") }}'}
      - name: last_activity_on
        description: The day of the latest invoice, or of the order if it has none.
      - {name: ordered_amount, description: '{{ doc("purchase_ordered_amount") }}'}
      - {name: invoiced_amount, description: '{{ doc("purchase_invoiced_amount") }}'}
      - {name: open_amount, description: '{{ doc("purchase_open_amount") }}'}

  - name: purchases_by_vendor
    description: >
      What was spent with each vendor, and on what? One row for each fiscal year, vendor and account.
      It counts invoices, and so not purchasing cards that are posted by journal.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - name: vendor_code
        description: The source system's own key for the vendor. Null for `Individuals`.
      - {name: vendor_name, description: '{{ doc("purchase_vendor_name") }}'}
      - {name: account_category, description: '{{ doc("account_category") }}'}
      - {name: account_group, description: '{{ doc("account_group") }}'}
      - {name: gl_account_code, description: '{{ doc("gl_account_code") }}'}
      - {name: gl_account_name, description: '{{ doc("gl_account_name") }}'}
      - name: invoice_count
        description: The number of invoices and credit memos. One that charges several accounts is in each row.
      - {name: invoiced_amount, description: '{{ doc("purchase_invoiced_amount") }}'}
      - {name: paid_amount, description: '{{ doc("purchase_paid_amount") }}'}
      - name: direct_pay_amount
        description: The part of the invoiced amount that had no order.
