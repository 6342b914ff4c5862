models:
  - name: terms
    description: One row for each term.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: term_code
        data_type: text
        description: '{{ doc("student_term_code") }}'
        config: {meta: {required: true}}
      - name: effective_from
        data_type: timestamp
        description: '{{ doc("effective_from") }}'
        config: {meta: {required: true}}
      - name: term_name
        data_type: text
        description: '{{ doc("student_term_name") }}'
        config: {meta: {required: true}}
      - name: academic_year
        data_type: text
        description: '{{ doc("student_academic_year") }}'
      - name: start_date
        data_type: date
        description: '{{ doc("student_start_date") }}'
        config: {meta: {required: true}}
      - name: end_date
        data_type: date
        description: '{{ doc("student_end_date") }}'
        config: {meta: {required: true}}

  - name: courses
    description: One row for each course, as the catalogue last describes it.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: course_code
        data_type: text
        description: '{{ doc("student_course_code") }}'
        config: {meta: {required: true}}
      - name: effective_from
        data_type: timestamp
        description: '{{ doc("effective_from") }}'
        config: {meta: {required: true}}
      - name: course_name
        data_type: text
        description: '{{ doc("student_course_name") }}'
        config: {meta: {required: true}}
      - name: subject_code
        data_type: text
        description: '{{ doc("student_subject_code") }}'
      - name: cip_code
        data_type: text
        description: '{{ doc("student_cip_code") }}'

  - name: academic_programs
    description: One row for each degree in a major.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: academic_program_code
        data_type: text
        description: '{{ doc("student_academic_program_code") }}'
        config: {meta: {required: true}}
      - name: effective_from
        data_type: timestamp
        description: '{{ doc("effective_from") }}'
        config: {meta: {required: true}}
      - name: academic_program_name
        data_type: text
        description: '{{ doc("student_academic_program_name") }}'
        config: {meta: {required: true}}
      - name: degree_code
        data_type: text
        description: '{{ doc("student_degree_code") }}'
      - name: major_code
        data_type: text
        description: '{{ doc("student_major_code") }}'
      - name: cip_code
        data_type: text
        description: '{{ doc("student_cip_code") }}'

  - name: course_sections
    description: One row for each section, with the source's own count of those enrolled.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: section_has_a_department
            column: department_code
            required: true
            severity: tag
            status: Unknown
            advice: The catalogue gives the course no department in this term. Add one.
          - name: section_has_a_term
            column: term_start_date
            required: true
            severity: tag
            status: Unknown
            advice: The term has no start date, so the section is in no month.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("record_id") }}'
        config: {meta: {required: true}}
      - name: term_code
        data_type: text
        description: '{{ doc("student_term_code") }}'
        config: {meta: {required: true, fixed: true}}
      - name: term_start_date
        data_type: date
        description: '{{ doc("student_start_date") }}'
        config: {meta: {required: true}}
      - name: section_code
        data_type: text
        description: '{{ doc("student_section_code") }}'
        config: {meta: {required: true}}
      - name: section_title
        data_type: text
        description: '{{ doc("student_section_title") }}'
      - name: course_code
        data_type: text
        description: '{{ doc("student_course_code") }}'
        config: {meta: {required: true}}
      - name: department_code
        data_type: text
        description: '{{ doc("department_code") }}'
        config: {meta: {required: true}}
      - name: is_cancelled
        data_type: boolean
        description: '{{ doc("student_is_cancelled") }}'
        config: {meta: {required: true}}
      - name: seats
        data_type: integer
        description: '{{ doc("student_seats") }}'
      - name: seats_taken
        data_type: integer
        description: '{{ doc("student_seats_taken") }}'

  - name: registrations
    description: One row for each student in each section, whatever its status.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: registration_has_a_known_status
            column: is_enrolled
            required: true
            severity: tag
            status: Unknown
            advice: The status is not defined, so the registration does not count as enrolled.
          - name: registration_has_a_section
            column: course_code
            required: true
            severity: tag
            status: Unknown
            advice: The term has no such section, so no department has these credit hours.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("record_id") }}'
        config: {meta: {required: true}}
      - name: term_code
        data_type: text
        description: '{{ doc("student_term_code") }}'
        config: {meta: {required: true, fixed: true}}
      - name: term_start_date
        data_type: date
        description: '{{ doc("student_start_date") }}'
        config: {meta: {required: true}}
      - name: person_code
        data_type: text
        description: '{{ doc("person_code") }}'
        config: {meta: {required: true}}
      - name: section_code
        data_type: text
        description: '{{ doc("student_section_code") }}'
        config: {meta: {required: true}}
      - name: course_code
        data_type: text
        description: '{{ doc("student_course_code") }}'
        config: {meta: {required: true}}
      - name: department_code
        data_type: text
        description: '{{ doc("department_code") }}'
        config: {meta: {required: true}}
      - name: registration_status
        data_type: text
        description: '{{ doc("student_registration_status") }}'
      - name: is_enrolled
        data_type: boolean
        description: '{{ doc("student_is_enrolled") }}'
        config: {meta: {required: true}}
      - name: is_withdrawal
        data_type: boolean
        description: '{{ doc("student_is_withdrawal") }}'
      - name: registered_on
        data_type: date
        description: '{{ doc("student_registered_on") }}'
      - name: left_on
        data_type: date
        description: '{{ doc("student_left_on") }}'
      - name: requested_hours
        data_type: numeric
        description: '{{ doc("student_requested_hours") }}'
        config: {meta: {required: true}}
      - name: grade
        data_type: text
        description: '{{ doc("student_grade") }}'
      - name: is_dfw_grade
        data_type: boolean
        description: '{{ doc("student_is_dfw_grade") }}'

  - name: term_enrolments
    description: One row for each student in each term in which a registration counts as enrolled.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: enrolment_has_a_student_record
            column: level_code
            required: true
            severity: tag
            status: Unknown
            advice: The student is registered, but has no record with a level for this term. Add one.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("record_id") }}'
        config: {meta: {required: true}}
      - name: term_code
        data_type: text
        description: '{{ doc("student_term_code") }}'
        config: {meta: {required: true, fixed: true}}
      - name: term_start_date
        data_type: date
        description: '{{ doc("student_start_date") }}'
        config: {meta: {required: true}}
      - name: person_code
        data_type: text
        description: '{{ doc("person_code") }}'
        config: {meta: {required: true}}
      - name: academic_program_code
        data_type: text
        description: '{{ doc("student_academic_program_code") }}'
      - name: department_code
        data_type: text
        description: '{{ doc("department_code") }}'
        config: {meta: {required: true}}
      - name: level_code
        data_type: text
        description: '{{ doc("student_level_code") }}'
        config: {meta: {required: true}}
      - name: is_undergraduate
        data_type: boolean
        description: '{{ doc("student_is_undergraduate") }}'
      - name: is_degree_seeking
        data_type: boolean
        description: '{{ doc("student_is_degree_seeking") }}'
      - name: is_first_time
        data_type: boolean
        description: '{{ doc("student_is_first_time") }}'
      - name: residency_code
        data_type: text
        description: '{{ doc("student_residency_code") }}'
      - name: sex
        data_type: text
        description: '{{ doc("student_sex") }}'
      - name: ethnicity
        data_type: text
        description: '{{ doc("student_ethnicity") }}'
      - name: credit_hours
        data_type: numeric
        description: '{{ doc("student_credit_hours") }}'
        config: {meta: {required: true}}

  - name: degrees
    description: One row for each degree awarded.
    config:
      meta:
        record_key: line_id
        audited: true
        screens:
          - name: degree_has_a_date
            column: awarded_on
            required: true
            severity: tag
            status: Unknown
            advice: The degree has no date, so it is in no year and no graduation rate.
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: line_id
        data_type: text
        description: '{{ doc("record_id") }}'
        config: {meta: {required: true}}
      - name: term_code
        data_type: text
        description: '{{ doc("student_term_code") }}'
      - name: awarded_on
        data_type: date
        description: '{{ doc("student_awarded_on") }}'
        config: {meta: {required: true}}
      - name: person_code
        data_type: text
        description: '{{ doc("person_code") }}'
        config: {meta: {required: true}}
      - name: academic_program_code
        data_type: text
        description: '{{ doc("student_academic_program_code") }}'
      - name: department_code
        data_type: text
        description: '{{ doc("department_code") }}'
        config: {meta: {required: true}}
      - name: level_code
        data_type: text
        description: '{{ doc("student_level_code") }}'
      - name: is_undergraduate
        data_type: boolean
        description: '{{ doc("student_is_undergraduate") }}'
