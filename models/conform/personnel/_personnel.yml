models:
  - name: appointments
    description: One row for each job and span of days in which its terms stay the same.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: appointment_has_dates
            rule: coalesce(starts_on <= ends_on, false)
            severity: hold
            advice: The job's terms have no effective date, or end before it.
          - name: appointment_ends_with_the_job
            rule: ends_on <= must_end_by
            severity: tag
            advice: The job or the employment has ended, but its terms go on and are still counted. Terminate them.
          - name: appointment_status_is_known
            column: appointment_status
            required: true
            severity: tag
            status: Unknown
            advice: The job is counted as held. Add its status to the system's seed of personnel codes.
          - name: fte_is_possible
            rule: coalesce(fte between 0 and 1, false)
            severity: tag
            advice: Give the job an FTE from 0 to 1.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("record_id") }}'
        config: {meta: {required: true}}
      - name: job_id
        data_type: text
        description: '{{ doc("staff_job_id") }}'
      - name: person_code
        data_type: text
        description: '{{ doc("person_code") }}'
        config: {meta: {required: true}}
      - name: position_code
        data_type: text
        description: '{{ doc("job_position_code") }}'
        config: {meta: {required: true}}
      - name: job_suffix
        data_type: text
        description: '{{ doc("job_suffix") }}'
      - name: department_code
        data_type: text
        description: '{{ doc("department_code") }}'
        config: {meta: {required: true}}
      - name: starts_on
        data_type: date
        description: '{{ doc("job_starts_on") }}'
        config: {meta: {required: true}}
      - name: ends_on
        data_type: date
        description: '{{ doc("job_ends_on") }}'
        config: {meta: {required: true}}
      - name: appointment_status
        data_type: text
        description: '{{ doc("staff_appointment_status") }}'
      - name: job_type
        data_type: text
        description: '{{ doc("staff_job_type") }}'
      - name: job_title
        data_type: text
        description: '{{ doc("staff_job_title") }}'
      - name: employee_class
        data_type: text
        description: '{{ doc("staff_employee_class") }}'
      - name: first_hired_on
        data_type: date
        description: '{{ doc("staff_first_hired_on") }}'
      - name: fte
        data_type: numeric
        description: '{{ doc("staff_fte") }}'
        config: {meta: {required: true}}
      - name: annual_salary
        data_type: numeric
        description: '{{ doc("staff_annual_salary") }}'
      - name: hourly_rate
        data_type: numeric
        description: '{{ doc("staff_hourly_rate") }}'
      - name: must_end_by
        data_type: date
        description: '{{ doc("staff_must_end_by") }}'

  - name: positions
    description: One row for each position.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: position_code
        data_type: text
        description: '{{ doc("job_position_code") }}'
        config: {meta: {required: true}}
      - name: effective_from
        data_type: timestamp
        description: '{{ doc("effective_from") }}'
        config: {meta: {required: true}}
      - name: position_name
        data_type: text
        description: '{{ doc("staff_position_name") }}'
      - name: position_class
        data_type: text
        description: '{{ doc("staff_position_class") }}'
      - name: position_status
        data_type: text
        description: '{{ doc("staff_position_status") }}'
        config: {meta: {required: true}}
      - name: is_pooled
        data_type: boolean
        description: '{{ doc("staff_is_pooled") }}'
        config: {meta: {required: true}}
      - name: opens_on
        data_type: date
        description: '{{ doc("staff_opens_on") }}'
      - name: closes_on
        data_type: date
        description: '{{ doc("staff_closes_on") }}'

  - name: jobs
    description: One row for each job in the source's own list.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: job_id
        data_type: text
        description: '{{ doc("staff_job_id") }}'
        config: {meta: {required: true}}
      - name: starts_on
        data_type: date
        description: '{{ doc("job_starts_on") }}'
        config: {meta: {required: true}}
      - name: last_entered_on
        data_type: date
        description: '{{ doc("staff_last_entered_on") }}'
        config: {meta: {required: true}}
