seeds:
  - name: banner_pay_rules
    description: >
      The measure that each of NHRDIST's rule classes feeds: `actual`, `commitment`, `budget` or
      `left_out`. Add your site's own: rows of a class that is not listed are held back.
    config:
      enabled: "{{ ('banner' in var('systems') and 'banner' in var('subjects').payroll) | as_bool }}"
