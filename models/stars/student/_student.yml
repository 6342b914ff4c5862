models:
  - name: student_codes
    description: Every code that a student fact has used, so that none lacks a member.
  - name: dim_term
    description: One row for each term.
  - name: dim_course
    description: One row for each course, as the catalogue last describes it.
  - name: dim_academic_program
    description: One row for each degree in a major.
  - name: fct_course_section
    description: One row for each section of a course in a term.
  - name: fct_registration
    description: One row for each student in each section, whatever its status.
  - name: fct_term_enrolment
    description: One row for each student in each term in which a registration counts as enrolled.
  - name: fct_degree
    description: One row for each degree awarded.
  - name: fct_cohort_member
    description: >
      One row for each first-time, full-time, degree-seeking undergraduate who entered in a fall term.
  - name: agg_last_registration
    description: Each system's latest day with a registration, which is every reader's "today".
  - name: agg_open_headcount
    description: Students by term and department, with the small cells pooled before they are stored.

unit_tests:
  - name: small_cells_are_pooled_with_large_ones
    description: >
      Term 1 needs two large cells, and 2 none. 3 has only small cells, and 4 too few students. The
      small cells of 5 make a large pool by themselves, whose total would show that each is 9.
    model: agg_open_headcount
    overrides: {vars: {smallest_open_cell: 10}}
    given:
      - input: ref('fct_term_enrolment')
        format: sql
        rows: |
          select 'banner' as source_system, term_key, department_key::integer,
              department_key * 100 + n as person_key
          from (
              values (1, '{10,30,1,11}'), (2, '{10,11}'), (3, '{9,9,9}'), (4, '{1,10}'), (5, '{9,9,9,40,10}')
          ) as terms (term_key, sizes),
              unnest(sizes::integer[]) with ordinality as cells (size, department_key),
              generate_series(1, size) as n
    expect:
      format: csv
      rows: |
        term_key,department_key,headcount
        1,-1,41
        1,4,11
        2,1,10
        2,2,11
        5,-1,67
        5,5,10
