models:
  - name: term
    description: One row for each term.
    columns:
      - {name: term_key, description: '{{ doc("own_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: term_code, description: '{{ doc("student_term_code") }}'}
      - {name: term_name, description: '{{ doc("student_term_name") }}'}
      - {name: academic_year, description: '{{ doc("student_academic_year") }}'}
      - {name: start_date, description: '{{ doc("student_start_date") }}'}
      - {name: end_date, description: '{{ doc("student_end_date") }}'}
      - {name: is_fall, description: '{{ doc("student_is_fall") }}'}
      - {name: year_ago_term_key, description: '{{ doc("student_year_ago_term_key") }}'}
      - {name: as_of_date, description: '{{ doc("student_as_of_date") }}'}
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}

  - name: course
    description: One row for each course, as the catalogue last describes it.
    columns:
      - {name: course_key, description: '{{ doc("own_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: course_code, description: '{{ doc("student_course_code") }}'}
      - {name: course_name, description: '{{ doc("student_course_name") }}'}
      - {name: subject_code, description: '{{ doc("student_subject_code") }}'}
      - {name: cip_code, description: '{{ doc("student_cip_code") }}'}
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}

  - name: academic_program
    description: One row for each degree in a major.
    columns:
      - {name: academic_program_key, description: '{{ doc("own_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: academic_program_code, description: '{{ doc("student_academic_program_code") }}'}
      - {name: academic_program_name, description: '{{ doc("student_academic_program_name") }}'}
      - {name: degree_code, description: '{{ doc("student_degree_code") }}'}
      - {name: major_code, description: '{{ doc("student_major_code") }}'}
      - {name: cip_code, description: '{{ doc("student_cip_code") }}'}
      - {name: is_inferred, description: '{{ doc("is_inferred") }}'}

  - name: course_section
    description: One row for each section of a course in a term, by the department that teaches it.
    columns:
      - {name: time_month_key, description: '{{ doc("student_term_month_key") }}'}
      - {name: department_key, description: '{{ doc("student_teaching_department_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: term_key, description: '{{ doc("student_term_key") }}'}
      - {name: course_key, description: '{{ doc("student_course_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("record_id") }}'}
      - {name: section_code, description: '{{ doc("student_section_code") }}'}
      - {name: section_title, description: '{{ doc("student_section_title") }}'}
      - {name: is_cancelled, description: '{{ doc("student_is_cancelled") }}'}
      - {name: seats, description: '{{ doc("student_seats") }}'}
      - {name: seats_taken, description: '{{ doc("student_seats_taken") }}'}

  - name: registration
    description: >
      One row for each student in each section, whatever its status, by the department that teaches it.
    columns:
      - {name: time_month_key, description: '{{ doc("student_term_month_key") }}'}
      - {name: department_key, description: '{{ doc("student_teaching_department_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: term_key, description: '{{ doc("student_term_key") }}'}
      - {name: course_key, description: '{{ doc("student_course_key") }}'}
      - {name: person_key, description: '{{ doc("person_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("record_id") }}'}
      - {name: section_code, description: '{{ doc("student_section_code") }}'}
      - {name: registration_status, description: '{{ doc("student_registration_status") }}'}
      - {name: is_enrolled, description: '{{ doc("student_is_enrolled") }}'}
      - {name: is_withdrawal, description: '{{ doc("student_is_withdrawal") }}'}
      - {name: registered_on, description: '{{ doc("student_registered_on") }}'}
      - {name: left_on, description: '{{ doc("student_left_on") }}'}
      - {name: grade, description: '{{ doc("student_grade") }}'}
      - {name: is_dfw_grade, description: '{{ doc("student_is_dfw_grade") }}'}
      - {name: requested_hours, description: '{{ doc("student_requested_hours") }}'}
      - {name: credit_hours, description: '{{ doc("student_credit_hours") }}'}

  - name: term_enrolment
    description: >
      One row for each student in each term in which a registration counts as enrolled, by the
      department of the student's first major.
    columns:
      - {name: time_month_key, description: '{{ doc("student_term_month_key") }}'}
      - {name: department_key, description: '{{ doc("student_major_department_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: term_key, description: '{{ doc("student_term_key") }}'}
      - {name: academic_program_key, description: '{{ doc("student_academic_program_key") }}'}
      - {name: person_key, description: '{{ doc("person_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("record_id") }}'}
      - {name: level_code, description: '{{ doc("student_level_code") }}'}
      - {name: is_undergraduate, description: '{{ doc("student_is_undergraduate") }}'}
      - {name: is_degree_seeking, description: '{{ doc("student_is_degree_seeking") }}'}
      - {name: is_first_time, description: '{{ doc("student_is_first_time") }}'}
      - {name: is_full_time, description: '{{ doc("student_is_full_time") }}'}
      - {name: residency_code, description: '{{ doc("student_residency_code") }}'}
      - {name: sex, description: '{{ doc("student_sex") }}'}
      - {name: ethnicity, description: '{{ doc("student_ethnicity") }}'}
      - {name: credit_hours, description: '{{ doc("student_credit_hours") }}'}
      - {name: fte, description: '{{ doc("student_fte") }}'}

  - name: degree
    description: One row for each degree awarded, by the department of its first major.
    columns:
      - {name: date_key, description: '{{ doc("date_key") }}'}
      - {name: time_month_key, description: '{{ doc("time_month_key") }}'}
      - {name: department_key, description: '{{ doc("student_major_department_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: term_key, description: '{{ doc("student_term_key") }}'}
      - {name: academic_program_key, description: '{{ doc("student_academic_program_key") }}'}
      - {name: person_key, description: '{{ doc("person_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: line_id, description: '{{ doc("record_id") }}'}
      - {name: level_code, description: '{{ doc("student_level_code") }}'}
      - {name: is_undergraduate, description: '{{ doc("student_is_undergraduate") }}'}
      - {name: awarded_on, description: '{{ doc("student_awarded_on") }}'}

  - name: cohort_member
    description: >
      One row for each first-time, full-time, degree-seeking undergraduate who entered in a fall term,
      by the term, program and department of entry.
    columns:
      - {name: time_month_key, description: '{{ doc("student_term_month_key") }}'}
      - {name: department_key, description: '{{ doc("student_major_department_key") }}'}
      - {name: current_department_key, description: '{{ doc("current_department_key") }}'}
      - {name: term_key, description: '{{ doc("student_term_key") }}'}
      - {name: academic_program_key, description: '{{ doc("student_academic_program_key") }}'}
      - {name: person_key, description: '{{ doc("person_key") }}'}
      - {name: audit_key, description: '{{ doc("audit_key") }}'}
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: returned_next_fall, description: '{{ doc("student_returned_next_fall") }}'}
      - {name: graduated_on, description: '{{ doc("student_graduated_on") }}'}

  - name: open_headcount
    description: >
      Students by term and major's department, for every reader. Departments with few students are
      pooled with at least one larger one, and a term with too few for that is left out. One row for
      each term and department, or pool of departments.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: term_key, description: '{{ doc("student_term_key") }}'}
      - {name: term_code, description: '{{ doc("student_term_code") }}'}
      - {name: term_name, description: '{{ doc("student_term_name") }}'}
      - name: department_key
        description: Joins `department` as it was when the term started. -1 is the pool.
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: headcount, description: '{{ doc("student_headcount") }}'}
