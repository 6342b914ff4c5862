seeds:
  - name: banner_personnel_codes
    description: >
      What Banner's job statuses, contract types and position statuses mean. The models rely on
      the words `Terminated`, `Primary` and `Active`.
    config:
      enabled: "{{ ('banner' in var('systems') and 'banner' in var('subjects').personnel) | as_bool }}"
      column_types: {code: text}
