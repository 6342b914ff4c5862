models:
  - name: spending_codes
    description: Every code that a line has used, so that none lacks a member.
  - name: fct_spending
    description: One row for each line of an office's file of transactions.
