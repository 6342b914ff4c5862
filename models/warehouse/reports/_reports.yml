models:
  - name: department_statement
    description: >
      How do a department's expenses stand against its budget? One row for each department as it is
      today, fiscal year and account. A department's row leaves out the departments under it.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: account_group, description: '{{ doc("account_group") }}'}
      - {name: gl_account_code, description: '{{ doc("gl_account_code") }}'}
      - {name: gl_account_name, description: '{{ doc("gl_account_name") }}'}
      - name: budget
        description: The year's budget with its adjustments.
      - name: spent
        description: The year's actual spending.
      - name: committed
        description: Orders and requisitions still open, those brought forward included.
      - name: available
        description: Budget less spent less committed.

  - name: audit_totals
    description: >
      Totals split by each audit attribute. Filter to one attribute before adding up. One row for
      each attribute, value, fiscal year and account category.
    columns:
      - name: audit_attribute
        description: A column of `audit`, such as `value_status`.
      - name: audit_value
        description: One of its values.
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: account_category, description: '{{ doc("account_category") }}'}
      - name: line_count
        description: The number of lines, posted and calculated.
      - name: actual_amount
        description: What was posted, debit positive.
      - name: calculated_amount
        description: What was calculated and is not posted, debit positive.

  - name: audit_percentages
    description: >
      Posted totals, with how far to trust them. Each percentage is of lines, since a line that is
      missing its amount weighs nothing. `percent_from_<system>` is there for each system. One row
      for each fiscal year and account category.
    columns:
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: account_category, description: '{{ doc("account_category") }}'}
      - name: actual_amount
        description: What was posted, debit positive.
      - {name: percent_unknown, description: Lines with no amount.}
      - {name: percent_impossible, description: Lines that failed a screen.}
      - {name: percent_corrupted, description: Lines whose amount cannot be read.}
      - {name: percent_not_yet_available, description: Lines whose amount or rate is still to come.}
      - {name: percent_altered, description: Lines altered since they were first published.}
      - {name: percent_out_of_bounds, description: Lines beyond 2 standard deviations of their peers.}
      - {name: percent_from_banner, description: Lines from Banner.}
      - {name: percent_from_kuali, description: Lines from Kuali.}
      - {name: percent_from_sap, description: Lines from SAP.}
      - name: line_count
        description: The number of lines.
