seeds:
  - name: sap_account_ranges
    description: >
      What each range of SAP accounts is, which SKA1 does not say. An account in
      no range has no category, and its documents are masked as payroll's. The
      file is in seeds/site. In this repository, its rows are the synthetic demo's.
    config:
      enabled: "{{ ('sap' in var('systems')) | as_bool }}"
      meta:
        key: [first_account]
        required: [first_account, last_account, account_category, is_payroll]
      column_types:
        {first_account: text, last_account: text, account_category: text,
         account_group: text, is_payroll: boolean}
