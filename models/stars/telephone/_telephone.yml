models:
  - name: telephone_codes
    description: Every code that a charge has used, so that none lacks a member.
  - name: fct_telephone_charge
    description: One row for each call, and for each month's rental of a line.
