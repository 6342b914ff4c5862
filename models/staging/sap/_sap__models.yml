models:
  - name: base_sap__companies
    description: The chosen company codes, each with what turns a stored amount into a true one.
  - name: base_sap__postings
    description: The lines of posted documents, debit positive, in the company code's currency.
  - name: base_sap__totals
    description: FAGLFLEXT's actual and plan amounts in the chosen ledger, a row for each period.
  - name: base_sap__cost_objects
    description: Orders and WBS elements, real and statistical.
  - name: base_sap__sets
    description: One row for each way down from the root to a set.
  - name: base_sap__cost_centre_sets
    description: Each cost centre, how often it is under the root, and its set if that is once.
  - name: sap_total_differences
    description: >
      Lines less totals, by company code, period, account and cost centre.
      FAGLFLEXT has no order or WBS element, so it cannot fill `ledger_totals`.
  - name: sap_setup_faults
    description: Where the project's SAP settings do not fit what SAP holds.
    data_tests:
      - is_empty:
          name: sap_settings_fit_the_source
          description: "`quad errors` says which setting or set to correct."
          config:
            where: severity = 'stop'
  - name: stg_sap__ledger_lines
    description: Posted lines, and the balances brought forward and plans that only the totals have.
    config: {meta: {source_table: bseg}}
  - name: stg_sap__system_differences
    description: Where the lines do not add up to FAGLFLEXT.
  - name: stg_sap__cost_collectors
    description: Cost centres, orders, WBS elements, and company codes for lines that name none.
    config: {meta: {source_table: csks}}
  - name: stg_sap__departments
    description: The cost centre groups under the root.
    config: {meta: {source_table: setnode}}
  - name: stg_sap__gl_accounts
    description: The accounts of the company codes' charts.
    config: {meta: {source_table: ska1}}
  - name: stg_sap__conversion_rates
    description: TCURR's rates to the warehouse's currencies, with TCURF's ratios.
