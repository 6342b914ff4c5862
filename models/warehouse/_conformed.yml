models:
  - name: department
    description: >
      One row for each version of a department. A new version starts when it, or one above it, is
      renamed or moved.
    columns:
      - {name: department_key, description: '{{ doc("own_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: parent_department_code, description: '{{ doc("parent_department_code") }}'}
      - {name: parent_department_name, description: '{{ doc("parent_department_name") }}'}
      - {name: school_code, description: '{{ doc("school_code") }}'}
      - {name: school_name, description: '{{ doc("school_name") }}'}
      - {name: common_department_code, description: '{{ doc("common_department_code") }}'}
      - {name: valid_from, description: '{{ doc("valid_from") }}'}
      - {name: valid_to, description: '{{ doc("valid_to") }}'}
      - {name: is_current, description: '{{ doc("is_current") }}'}
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}
      - {name: is_withdrawn, description: '{{ doc("is_withdrawn") }}'}

  - name: calendar_date
    description: One row for each day from 1950 to 2099.
    columns:
      - {name: date_key, description: "The day as a number, such as 20260316. 0 is unknown and -1 not applicable."}
      - {name: day, description: The date.}
      - {name: weekday_name, description: Monday to Sunday.}
      - {name: calendar_year, description: The calendar year.}
      - {name: calendar_month, description: 1 for January to 12 for December.}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}

  - name: person
    description: One row for each person, whether employee, student or investigator.
    columns:
      - {name: person_key, description: '{{ doc("own_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: person_code, description: '{{ doc("person_code") }}'}
      - {name: person_name, description: '{{ doc("person_name") }}'}
      - {name: login, description: '{{ doc("login") }}'}
      - {name: campus_id, description: '{{ doc("campus_id") }}'}
      - name: is_merged
        description: The record is a duplicate. This edition's facts have the other record's key.
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}

  - name: vendor
    description: One row for each vendor.
    columns:
      - {name: vendor_key, description: '{{ doc("own_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: vendor_code, description: '{{ doc("vendor_code") }}'}
      - {name: vendor_name, description: '{{ doc("vendor_name") }}'}
      - {name: is_person, description: '{{ doc("is_person") }}'}
      - {name: is_active, description: '{{ doc("vendor_is_active") }}'}
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}
