name: baseline
profile: baseline

flags:
  send_anonymous_usage_stats: false
  log_level_file: info

vars:
  has_activity_dates: false

on-run-start: "{{ analyze_raw() }}"

models:
  baseline:
    +materialized: table
    +post-hook: "{{ analyze_table() }}"
    staging:
      +materialized: view

snapshots:
  +strategy: check
  +check_cols: all
