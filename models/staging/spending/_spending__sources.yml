sources:
  - name: spending
    description: Any office's files of transactions.
    schema: raw_spending
    config:
      enabled: "{{ ('spending' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: The office that sends the files
    tables:
      - name: transactions
        description: >
          One row for each line of each file. A column is read from the first of
          its names that a file has, in any case, spacing or punctuation.
        config:
          meta:
            key: [line_id]
            # Add date_order: day_first or month_first if a file cannot show which it is.
            files: {name: "*", tidy: true, remarks: skip}
        columns:
          - {name: line_id, data_type: text, config: {meta: {holds: place}}}
          - name: date
            data_type: date
            config:
              meta:
                unreadable: keep
                time_of_day: drop
                aliases:
                  - transaction date
                  - trans date
                  - txn date
                  - tran date
                  - date of transaction
                  - payment date
                  - paid date
                  - date paid
                  - date of payment
                  - purchase date
                  - check date
                  - cheque date
                  - posting date
                  - posted date
                  - post date
                  - invoice date
                  - order date
                  - po date
                  - approved date
          - name: department
            data_type: text
            config:
              meta:
                optional: true
                aliases:
                  - department name
                  - dept
                  - dept name
                  - expense area
                  - service area
                  - organisational unit
                  - organizational unit
                  - directorate
                  - division
                  - business unit
                  - cost centre
                  - cost center
                  - agency
                  - agency name
                  - department code
          - name: account
            data_type: text
            config:
              meta:
                optional: true
                aliases:
                  - account name
                  - account description
                  - gl account
                  - expense type
                  - expenditure category
                  - expense category
                  - spend category
                  - category
                  - merchant category
                  - mcc description
                  - account code
                  - expenditure code
                  - object code
                  - nominal code
          - name: supplier
            data_type: text
            config:
              meta:
                optional: true
                aliases:
                  - supplier name
                  - vendor name
                  - vendor
                  - merchant name
                  - merchant
                  - payee name
                  - payee
                  - beneficiary
          - name: amount
            data_type: numeric(17,2)
            config:
              meta:
                unreadable: keep
                aliases:
                  - transaction amount
                  - trans amount
                  - txn amount
                  - payment amount
                  - amount paid
                  - paid amount
                  - check amount
                  - line amount
                  - net amount
                  - invoice amount
                  - gross amount
                  - amount usd
                  - amount gbp
                  - amount eur
                  - value
                  - total
