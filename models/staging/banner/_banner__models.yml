models:
  - name: base_banner__accounts
    description: Each version of each account, with its type and normal side.
  - name: base_banner__fiscal_years
    description: The four-digit year for each chart's two-character code.
  - name: base_banner__postings
    description: FGBTRND, with the measure of each row and whether it only repeats another.
  - name: stg_banner__ledger_lines
    description: Ledger O, and ledger G less its control accounts. Together they balance by fund.
    config: {meta: {source_table: fgbtrnd}}
  - name: stg_banner__ledger_totals
    description: FGBOPAL, and FGBGENL less its control accounts, by period.
  - name: stg_banner__cost_collectors
    description: Each pair of fund and organisation in use, and each fund alone.
    config: {meta: {source_table: ftvfund}}
  - name: stg_banner__departments
    description: Organisations.
    config: {meta: {source_table: ftvorgn}}
  - name: stg_banner__gl_accounts
    description: Accounts, classed by their type's internal code.
    config: {meta: {source_table: ftvacct}}
  - name: stg_banner__programs
    description: Programs.
    config: {meta: {source_table: ftvprog}}

  - name: banner_repeat_differences
    description: >
      The postings that stay out of the star, where they differ from FGBGENL or
      FGBOPAL. Ledger E has no summary among these tables, and is not checked.
      Either raw is no true copy, or real activity is being taken for a repeat.
  - name: stg_banner__system_differences
    description: Those differences, for the reconciliation.
