models:
  - name: staff_position
    description: One row for each position, as it is today.
    columns:
      - {name: position_key, description: '{{ doc("own_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: position_code, description: '{{ doc("job_position_code") }}'}
      - {name: position_name, description: '{{ doc("staff_position_name") }}'}
      - {name: position_class, description: '{{ doc("staff_position_class") }}'}
      - {name: position_status, description: '{{ doc("staff_position_status") }}'}
      - {name: is_pooled, description: '{{ doc("staff_is_pooled") }}'}
      - {name: opens_on, description: '{{ doc("staff_opens_on") }}'}
      - {name: closes_on, description: '{{ doc("staff_closes_on") }}'}
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}

  - name: appointment
    description: One row for each job and span of days in which its terms stay the same.
    columns:
      - {name: department_key, description: '{{ doc("department_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: person_key, description: '{{ doc("person_key") }}'}
      - {name: position_key, description: '{{ doc("staff_position_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("record_id") }}'}
      - {name: job_suffix, description: '{{ doc("job_suffix") }}'}
      - {name: starts_on, description: '{{ doc("job_starts_on") }}'}
      - {name: ends_on, description: '{{ doc("job_ends_on") }}'}
      - {name: appointment_status, description: '{{ doc("staff_appointment_status") }}'}
      - {name: job_type, description: '{{ doc("staff_job_type") }}'}
      - {name: job_title, description: '{{ doc("staff_job_title") }}'}
      - {name: employee_class, description: '{{ doc("staff_employee_class") }}'}
      - {name: first_hired_on, description: '{{ doc("staff_first_hired_on") }}'}
      - {name: fte, description: '{{ doc("staff_fte") }}'}
      - {name: annual_salary, description: '{{ doc("staff_annual_salary") }}'}
      - {name: hourly_rate, description: '{{ doc("staff_hourly_rate") }}'}

  - name: month_end_staff
    description: One row for each job that was held on a month's last day. `line_id` is its appointment's.
    columns:
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: department_key, description: '{{ doc("department_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: person_key, description: '{{ doc("person_key") }}'}
      - {name: position_key, description: '{{ doc("staff_position_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("record_id") }}'}
      - {name: month_end, description: '{{ doc("staff_month_end") }}'}
      - {name: appointment_status, description: '{{ doc("staff_appointment_status") }}'}
      - {name: job_type, description: '{{ doc("staff_job_type") }}'}
      - {name: headcount, description: '{{ doc("staff_headcount") }}'}
      - {name: fte, description: '{{ doc("staff_fte") }}'}
      - {name: hires, description: '{{ doc("staff_hires") }}'}
      - {name: leaving_month_key, description: '{{ doc("staff_leaving_month_key") }}'}

  - name: month_end_vacancy
    description: >
      One row for each position for one person that nobody held on a month's last day. Its
      department is its last holder's, or else its first's.
    columns:
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: department_key, description: '{{ doc("staff_vacancy_department_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: position_key, description: '{{ doc("staff_position_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: month_end, description: '{{ doc("staff_month_end") }}'}
      - {name: vacant_since, description: '{{ doc("staff_vacant_since") }}'}
