models:
  - name: student_headcount
    description: >
      How many students and FTE does each term have, by level, program, residency and demographics?
      Read it in a census edition for the official figures. A department's reader gets its own
      majors. One row for each term, department, level, program, residency, sex and ethnicity.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: term_code, description: '{{ doc("student_term_code") }}'}
      - {name: term_name, description: '{{ doc("student_term_name") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: level_code, description: '{{ doc("student_level_code") }}'}
      - {name: academic_program_code, description: '{{ doc("student_academic_program_code") }}'}
      - {name: academic_program_name, description: '{{ doc("student_academic_program_name") }}'}
      - {name: residency_code, description: '{{ doc("student_residency_code") }}'}
      - {name: sex, description: '{{ doc("student_sex") }}'}
      - {name: ethnicity, description: '{{ doc("student_ethnicity") }}'}
      - {name: headcount, description: '{{ doc("student_headcount") }}'}
      - name: full_time_headcount
        description: Those of them who are full-time.
      - {name: fte, description: '{{ doc("student_fte") }}'}

  - name: registration_pace
    description: >
      How does registration today compare with the same point before last year's term? It has the
      terms that have not ended, by teaching department, so a department's reader gets its own
      courses. Registrations that the source has deleted are in neither year. One row for each term
      and department.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: term_code, description: '{{ doc("student_term_code") }}'}
      - {name: term_name, description: '{{ doc("student_term_name") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: as_of_date, description: '{{ doc("student_as_of_date") }}'}
      - name: days_before_start
        description: Days from `as_of_date` to the term's start. Negative once it has begun.
      - name: students
        description: Distinct people enrolled in the department's courses. Do not add it up over departments.
      - name: students_year_ago
        description: "The same, as many days before the start of last year's term."
      - name: credit_hours
        description: The credit hours that were enrolled on `as_of_date`.
      - name: credit_hours_year_ago
        description: "The same, as many days before the start of last year's term."

  - name: first_year_retention
    description: >
      What share of each fall's cohort came back the next fall? A cohort appears once that fall has
      begun. A department's reader gets those who entered with its majors, wherever they went on.
      One row for each cohort and department.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: cohort_term_code, description: '{{ doc("student_cohort_term_code") }}'}
      - {name: cohort_term_name, description: '{{ doc("student_cohort_term_name") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: cohort_size, description: '{{ doc("student_cohort_size") }}'}
      - name: retained
        description: "Those enrolled in the next fall, in any department."
      - name: retention_percent
        description: "Retained, as a percentage of the cohort."

  - name: graduation_rates
    description: >
      What share of each fall's cohort graduated in four and in six years, and how long did they
      take? A cohort appears after four years. A department's reader gets those who entered with its
      majors, wherever they graduated. One row for each cohort and department.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: cohort_term_code, description: '{{ doc("student_cohort_term_code") }}'}
      - {name: cohort_term_name, description: '{{ doc("student_cohort_term_name") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: cohort_size, description: '{{ doc("student_cohort_size") }}'}
      - name: graduated_in_four_years
        description: Those with a degree within four years of their first term's start.
      - name: four_year_percent
        description: "Those, as a percentage of the cohort."
      - name: graduated_in_six_years
        description: Those with a degree within six years. Null until six have passed.
      - name: six_year_percent
        description: "Those, as a percentage of the cohort."
      - name: years_to_degree
        description: The mean time taken by those who graduated within six years. Null until six have passed.

  - name: degrees_awarded
    description: >
      How many degrees were awarded each fiscal year, by program and CIP code? A department's reader
      gets those in its own majors. One row for each fiscal year, department, level and program.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: fiscal_year, description: '{{ doc("fiscal_year") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: level_code, description: '{{ doc("student_level_code") }}'}
      - {name: academic_program_code, description: '{{ doc("student_academic_program_code") }}'}
      - {name: academic_program_name, description: '{{ doc("student_academic_program_name") }}'}
      - {name: cip_code, description: '{{ doc("student_cip_code") }}'}
      - name: degrees
        description: Degrees awarded.
      - name: graduates
        description: Distinct people who received them.

  - name: course_activity
    description: >
      What are each course's credit hours, section fill and D, F and withdrawal rate? It is by term
      and teaching department, so a department's reader gets its own courses, whoever takes them.
      One row for each term, department and course.
    columns:
      - {name: source_system, description: '{{ doc("source_system") }}'}
      - {name: term_code, description: '{{ doc("student_term_code") }}'}
      - {name: term_name, description: '{{ doc("student_term_name") }}'}
      - {name: department_code, description: '{{ doc("department_code") }}'}
      - {name: department_name, description: '{{ doc("department_name") }}'}
      - {name: course_code, description: '{{ doc("student_course_code") }}'}
      - {name: course_name, description: '{{ doc("student_course_name") }}'}
      - name: sections
        description: Sections that were not cancelled.
      - {name: seats, description: '{{ doc("student_seats") }}'}
      - {name: seats_taken, description: '{{ doc("student_seats_taken") }}'}
      - name: fill_percent
        description: "Seats taken, as a percentage of seats."
      - {name: credit_hours, description: '{{ doc("student_credit_hours") }}'}
      - name: outcomes
        description: Registrations that have a grade or were withdrawn.
      - name: dfw_outcomes
        description: "Those with a D or an F, or withdrawn."
      - name: dfw_percent
        description: "Those, as a percentage of outcomes. Null until the course has grades."
