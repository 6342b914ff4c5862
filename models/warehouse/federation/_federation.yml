models:
  - name: dimension_release
    description: One row for each release of a conformed dimension that this warehouse holds.
    columns:
      - {name: dimension, description: '{{ doc("released_dimension") }}'}
      - {name: release, description: '{{ doc("release_number") }}'}
      - {name: major, description: Goes up when a release alters a row.}
      - {name: minor, description: Goes up when a release only adds rows and closes versions.}
      - {name: is_latest, description: Whether it is the dimension's newest release here.}
      - {name: release_id, description: Tells it from any other authority's release.}
      - {name: released_at, description: When the authority published it.}
      - {name: column_types, description: "The dimension's columns and their types, as JSON."}
      - {name: new_rows, description: "New members, and versions that start on the day of the release or later."}
      - {name: back_dated_rows, description: New versions that start before the day of the release.}
      - {name: closed_rows, description: Versions that changed only in which one is in force.}
      - {name: altered_rows, description: Rows in which any other attribute changed.}
      - {name: edition, description: The authority's edition that it was published with.}
  - name: released_row
    description: One row for each row that a release added or changed.
    columns:
      - {name: dimension, description: '{{ doc("released_dimension") }}'}
      - {name: row_key, description: '{{ doc("released_key") }}'}
      - {name: release, description: '{{ doc("release_number") }}'}
      - {name: superseded_by, description: The release that next changed the row. Null if none has.}
      - {name: change, description: "`new`, `back-dated`, `closed` or `altered`."}
      - {name: changed_attributes, description: "The attributes that changed, parted by commas."}
      - {name: attributes, description: '{{ doc("released_attributes") }}'}
  - name: conformed_row
    description: One row for each key of each conformed dimension, as last released to this warehouse.
    columns:
      - {name: dimension, description: '{{ doc("released_dimension") }}'}
      - {name: row_key, description: '{{ doc("released_key") }}'}
      - {name: attributes, description: '{{ doc("released_attributes") }}'}
  - name: conformed_fact
    description: One row for each measure that means the same throughout the federation.
    columns:
      - {name: measure, description: '{{ doc("conformed_measure") }}'}
      - {name: definition, description: What it counts.}
      - {name: unit, description: "What it is counted in, such as `money`."}
      - {name: currency, description: "Its currency, if it is money."}
  - name: shared_fact
    description: >
      One row for each amount that this warehouse gives to a drill-across. A
      dimension that does not apply has the key -1.
    columns:
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: department_key, description: '{{ doc("department_key") }}'}
      - {name: cost_collector_key, description: '{{ doc("cost_collector_key") }}'}
      - {name: gl_account_key, description: '{{ doc("gl_account_key") }}'}
      - {name: measure, description: '{{ doc("conformed_measure") }}'}
      - {name: amount, description: '{{ doc("conformed_amount") }}'}
