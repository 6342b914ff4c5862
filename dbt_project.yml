name: quad
version: "0.1.0"
profile: quad
require-dbt-version: [">=1.11.0", "<1.12.0"]

vars:
  # The systems that are loaded and built. Each is a folder in models/staging.
  systems: [banner, sap, roles, telephone]
  # The systems that supply each subject. Take one out if your site lacks that module.
  subjects:
    finance: [banner, kuali, sap]
    programs: [banner]
    access: [roles, banner_security, kuali_security]
    own_checks: [banner, sap]
    # Ledgers whose totals are coarser than a cost collector, and are among their own checks.
    own_totals: [sap]
    rates: [rates, sap]
    people: [banner]
    # Systems that can flag a person as confidential.
    confidential_flags: [banner]
    # purchasing
    purchasing: [banner, sap]
    # personnel and payroll
    personnel: [banner]
    payroll: [banner, kuali]
    # awards
    awards: [banner, kuali]
    # student
    student: [banner]
    # files
    telephone: [telephone]
    # spending
    spending: [spending]
  # Each subject that has stars beside finance's, and which optional dimensions it needs.
  star_subjects:
    purchasing: [vendor]
    personnel: [person]
    payroll: [person]
    awards: [person]
    student: [person]
    telephone: [person]
    spending: [vendor]
  # The systems that have no lists of departments, accounts and so on: each code is its own name.
  codes_are_names: [spending]
  # The system whose codes for people and cost collectors the telephone files use.
  home_system: banner
  # Decides when a day begins, for grants and for history. Set it before the first run.
  time_zone: UTC
  fiscal_year_start_month: 7
  # The level of the department tree that is shown as the school. The top is 1.
  school_level: 2
  # The open summary of students shows no count below this.
  smallest_open_cell: 10
  # The months in which a fall term can start.
  fall_term_months: [8, 9, 10]
  # The credit hours in a term that make a student full-time, and that make one FTE.
  full_time_hours: {undergraduate: 12, other: 9}
  fte_hours: {undergraduate: 15, other: 12}
  # What Banner's student codes mean at your site.
  banner_student_codes:
    sentinel_terms: ["000000", "999999"]
    undergraduate_levels: [UG]
    first_time_types: ["N", F]
    non_degrees: ["000000", NDS]
    awarded_statuses: [AW]
    dfw_grades: [D+, D, D-, F, W, WF]
    nonresident_citizenships: ["N"]
    hispanic_ethnicities: ["2"]
  # The currency of the stars, and of each system whose ledger is in another: {kuali: EUR}.
  currency: USD
  ledger_currencies: {sap: EUR}
  # Other units to convert to, such as semester_hour.
  common_units: []
  # The fund types that hold gifts and endowments, each with its restriction.
  gift_fund_types:
    banner: {"25": Restricted gift}
    kuali: {ENDOW: Endowment, LEEND: Endowment, FFEND: Quasi-endowment}
  # How many whole months an award's burn rate is the average of.
  burn_rate_months: 6
  # The dimensions that other warehouses take from this one: see docs/federation.md.
  released_dimensions: []
  # Where `quad run` also writes the releases as files.
  release_folder: null
  # The measures that are released with them. models/warehouse/federation/shared_fact.sql has ours.
  conformed_facts:
    revenue:
      unit: money
      definition: Income earned in the month, as a positive amount.
    expense:
      unit: money
      definition: Cost incurred in the month, without commitments.
  # An edition with no name is pruned this many days after it was replaced, or is kept `forever`.
  keep_edition_days: 90
  # This many of the newest are kept, however old.
  keep_editions: 30
  # Each night spends about this long comparing stars, in turn, with a whole recomputation.
  recheck_seconds: 1
  # `quad status` is not ok once the last whole run is older than this.
  overdue_after_hours: 36
  # A feed's grants give no rows once its loads have failed for this long,
  grants_lapse_after_hours: 72
  # or once its last whole load is this old, as when nothing runs Quad any more.
  grants_max_age_days: 14
  # Who is told of an error that is no source's.
  warehouse_owner: Warehouse team
  # Whether a name in a feed gets a new login if it has none, and how long its queries may take.
  create_logins: true
  reader_time_limit: 10min
  # Patterns for the rule classes and document types whose every line is payroll's.
  banner_payroll_rules: "^H"
  kuali_payroll_documents: "^(PAY|PAYE|PAYN|RETR|ST|BT|YEST|YEBT|LLJV)$"
  # Banner's purchasing codes that each site must confirm. docs/purchasing.md says how.
  banner_purchasing:
    current_change_number: null
    whole_document_item: 0
    standing_order_type: S
    encumbrance_field: "04"
  # Whether a job is still held on the date of the NBRJOBS row that terminates it.
  banner_termination_day_is_paid: true
  # Pay is reconciled to the ledger from this day on, and may take this many days to be posted.
  pay_reconciled_from: "1900-01-01"
  pay_posting_days: 14
  # Compares only the open periods of Banner's ledger each night, and a seventh of the rest.
  banner_cheap_changes: false
  # Finds the ledger's changes in the log, if Banner is read from PostgreSQL. See docs/changes.md.
  banner_log_changes: false
  # Which part of SAP is read, and how: see docs/sap.md. Keep the quotes around codes.
  sap_client: "100"
  sap_company_codes: ["1000"]
  sap_controlling_area: "1000"
  sap_root_set: "1000"
  sap_language: E
  sap_ledger: 0L
  sap_plan_version: "001"
  sap_first_year: 1950
  sap_fiscal_year_offset: 0
  sap_posted_statuses: ["", A, B]
  sap_payroll_origins: [HRPAY]
  sap_totals_have_cost_centres: true
  sap_extract_has_true_decimals: false
  sap_rate_type: M
  sap_last_rate_days: 62
  sap_invoice_posting_keys: ["21", "22", "31", "32"]
  sap_invoice_events: ["2", "3"]
  sap_standing_order_types: [FO]

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true
  # Logging every statement takes a seventh of a small build. To see them: --log-level-file debug
  log_level_file: info

test-paths: [tests/dbt]
clean-targets: [target]

on-run-start: "{{ begin_run() }}"
on-run-end:
  - "{{ report_errors(results) }}"
  - "{{ publish_if_complete(results) }}"

models:
  quad:
    staging:
      +schema: staging
    conform:
      +schema: conform
    stars:
      +schema: stars
      +materialized: versioned
    quality:
      +schema: quality
      integrity:
        +materialized: versioned
    warehouse:
      +schema: warehouse
      +materialized: front_room
      reports:
        +meta: {access: secured}

snapshots:
  quad:
    +schema: snapshots
    +strategy: history
    +hard_deletes: invalidate
    +pre-hook: "{{ before_snapshot() }}"
    +post-hook: "{{ after_snapshot() }}"

seeds:
  quad:
    +schema: seeds
    +pre-hook: "{{ before_seed() }}"
    +post-hook: "{{ check_seed() }}"
