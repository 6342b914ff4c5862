name: quad
version: "0.1.0"
profile: quad
require-dbt-version: [">=1.11.0", "<1.12.0"]

vars:
  # The systems that are loaded and built. Each is a folder in models/staging.
  systems: [authority, activity, roles]
  subjects:
    access: [roles]
  star_subjects: {}
  # The authority's system whose codes for departments and accounts our facts use.
  home_system: banner
  # The measures that we share. Publishing stops if the authority defines one otherwise.
  conformed_facts:
    revenue:
      unit: money
      definition: Income earned in the month, as a positive amount.
    expense:
      unit: money
      definition: Cost incurred in the month, without commitments.
  currency: USD
  # Decides when a day begins, for grants.
  time_zone: UTC
  # As at the authority. The news goes by it to say which periods were restated.
  fiscal_year_start_month: 7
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

flags:
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true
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
    warehouse:
      +schema: warehouse
      +materialized: front_room
