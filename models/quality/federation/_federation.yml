sources:
  - name: control
    tables:
      - name: dimension_releases
        description: One row for each release of a dimension.
      - name: released_rows
        description: One row for each row of each release.
      - name: requested_codes
        description: One row for each code that a member's facts use and no release has.

models:
  - name: member_requests
    description: Each code that a member waits for, as an error event for the system's owner.
