models:
  - name: telephone_charge
    description: One row for each call, and for each month's rental of a line.
    columns:
      - {name: date_key, description: '{{ doc("date_key") }}'}
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: cost_collector_key, description: '{{ doc("cost_collector_key") }}'}
      - {name: current_cost_collector_key, description: '{{ doc("current_cost_collector_key") }}'}
      - {name: person_key, description: '{{ doc("person_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("record_id") }}'}
      - {name: invoice_number, description: '{{ doc("carrier_invoice_number") }}'}
      - {name: charge_type, description: '{{ doc("charge_type") }}'}
      - {name: extension, description: '{{ doc("extension") }}'}
      - {name: number_called, description: '{{ doc("number_called") }}'}
      - {name: minutes, description: '{{ doc("call_minutes") }}'}
      - {name: charge_amount, description: '{{ doc("charge_amount") }}'}
