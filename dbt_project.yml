name: quad
version: "0.1.0"
profile: quad
require-dbt-version: [">=1.11.0", "<1.12.0"]

vars:
  # The systems that are loaded and built. Each is a folder in models/staging.
  systems: [banner, roles, telephone]
  # The systems that supply each subject. Take one out if your site lacks that module.
  subjects:
    finance: [banner, kuali]
    programs: [banner]
    access: [roles, banner_security, kuali_security]
    own_checks: [banner]
    rates: [rates]
    people: [banner]
    # purchasing
    purchasing: []
    # personnel and payroll
    personnel: []
    payroll: []
    # awards
    awards: []
    # student
    student: []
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
  # The system whose codes for people and cost collectors the telephone files use.
  home_system: banner
  # Decides when a day begins, for grants and for history. Set it before the first run.
  time_zone: UTC
  fiscal_year_start_month: 7
  # The level of the department tree that is shown as the school. The top is 1.
  school_level: 2
  # The currency of the stars, and of each system whose ledger is in another: {kuali: EUR}.
  currency: USD
  ledger_currencies: {}
  # Other units to convert to, such as semester_hour.
  common_units: []
  # Who is told of an error that is no source's.
  warehouse_owner: Warehouse team
  # Whether a name in a feed gets a new login if it has none, and how long its queries may take.
  create_logins: true
  reader_time_limit: 10min
  # Patterns for the rule classes and document types whose every line is payroll's.
  banner_payroll_rules: "^H"
  kuali_payroll_documents: "^(PAY|PAYE|PAYN|RETR|ST|BT|YEST|YEBT|LLJV)$"
  # Compares only the open periods of Banner's ledger each night, and a seventh of the rest.
  banner_cheap_changes: false

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true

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
