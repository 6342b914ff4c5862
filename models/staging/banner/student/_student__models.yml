models:
  - name: stg_banner__terms
    description: The terms, less the sentinels.
    config: {meta: {source_table: stvterm}}
  - name: stg_banner__courses
    description: Each course's latest row in the catalogue.
    config: {meta: {source_table: scbcrse}}
  - name: stg_banner__academic_programs
    description: Each degree and major that a student has had together.
    config: {meta: {source_table: stvmajr}}
  - name: stg_banner__course_sections
    description: Each section, with its course as the catalogue had it in that term.
    config: {meta: {source_table: ssbsect}}
  - name: stg_banner__registrations
    description: Each registration, with what its status means.
    config: {meta: {source_table: sfrstcr}}
  - name: stg_banner__term_enrolments
    description: Each enrolled student, with the record in force in that term.
    config: {meta: {source_table: sgbstdn}}
  - name: stg_banner__degrees
    description: The degrees that were awarded.
    config: {meta: {source_table: shrdgmr}}

unit_tests:
  - name: a_section_takes_its_terms_catalogue_row
    description: A department that is not mapped keeps its own code.
    model: stg_banner__course_sections
    given:
      - input: source('banner', 'ssbsect')
        format: csv
        rows: |
          ssbsect_term_code,ssbsect_crn,ssbsect_subj_code,ssbsect_crse_numb,ssbsect_crse_title,_deleted
          202510,1,ASTR,301,,false
          202610,1,ASTR,301,Comets,false
          202610,2,LOST,101,,false
      - input: source('banner', 'scbcrse')
        format: csv
        rows: |
          scbcrse_subj_code,scbcrse_crse_numb,scbcrse_eff_term,scbcrse_title,scbcrse_dept_code,_deleted
          ASTR,301,000000,Stars,ASTR,false
          ASTR,301,202610,Astrophysics,PHYS,false
          ASTR,301,202710,Planets,EART,false
      - &departments
        input: ref('academic_departments')
        rows:
          - {source_system: banner, academic_department_code: PHYS, department_code: U-1}
          - {source_system: other, academic_department_code: ASTR, department_code: X-1}
      - &no_terms {input: "ref('stg_banner__terms')", rows: []}
    expect:
      format: csv
      rows: |
        line_id,section_title,department_code
        202510|1,Stars,ASTR
        202610|1,Comets,U-1
        202610|2,,

  - name: flags_say_what_counts_and_a_crn_is_its_terms
    model: stg_banner__registrations
    given:
      - input: source('banner', 'sfrstcr')
        format: csv
        rows: |
          sfrstcr_term_code,sfrstcr_pidm,sfrstcr_crn,sfrstcr_rsts_code,sfrstcr_rsts_date,_deleted
          202510,1,7,AU,2024-09-01 10:00,false
          202610,1,7,RE,2025-09-01 10:00,false
          202610,2,7,WL,2025-09-01 10:00,false
          202610,3,8,ZZ,2025-09-01 10:00,false
          202610,4,7,AU,2025-09-01 10:00,true
      - &statuses
        input: source('banner', 'stvrsts')
        format: csv
        rows: |
          stvrsts_code,stvrsts_incl_sect_enrl,stvrsts_wait_ind,_deleted
          AU,Y,,false
          RE,,,false
          WL,N,Y,false
      - input: ref('stg_banner__course_sections')
        format: csv
        rows: |
          term_code,section_code,course_code
          202510,7,PHYS-101
          202610,7,HIST-101
      - *no_terms
    expect:
      format: csv
      rows: |
        line_id,course_code,is_enrolled,left_on
        202510|1|7,PHYS-101,true,
        202610|1|7,HIST-101,false,2025-09-01
        202610|2|7,HIST-101,false,
        202610|3|8,,,

  - name: an_enrolment_takes_the_student_record_in_force
    description: 2 has a record and only waits. 3 has neither a record nor personal details.
    model: stg_banner__term_enrolments
    overrides: &codes
      vars:
        banner_student_codes:
          {undergraduate_levels: [UG], first_time_types: ["N"], non_degrees: [NDS], awarded_statuses: [AW],
           nonresident_citizenships: ["N"], hispanic_ethnicities: ["2"]}
    given:
      - input: source('banner', 'sfrstcr')
        format: csv
        rows: |
          sfrstcr_term_code,sfrstcr_pidm,sfrstcr_crn,sfrstcr_rsts_code,sfrstcr_credit_hr,_deleted
          202510,1,1,AU,3,false
          202510,1,2,AU,4,false
          202510,1,3,WL,5,false
          202510,1,4,AU,6,true
          202520,1,1,AU,3,false
          202610,1,1,AU,3,false
          202610,2,1,WL,3,false
          202610,3,1,AU,3,false
      - input: source('banner', 'sgbstdn')
        format: csv
        rows: |
          sgbstdn_pidm,sgbstdn_term_code_eff,sgbstdn_term_code_admit,sgbstdn_styp_code,sgbstdn_dept_code,_deleted
          1,202510,202510,N,ASTR,false
          1,202610,202510,C,PHYS,false
          2,202510,202510,N,PHYS,false
      - input: source('banner', 'spbpers')
        rows: [{spbpers_pidm: 1, spbpers_citz_code: "N", spbpers_ethn_cde: "2", _deleted: false}]
      - *statuses
      - *departments
      - *no_terms
    expect:
      format: csv
      rows: |
        line_id,department_code,is_first_time,ethnicity,credit_hours
        202510|1,ASTR,true,Nonresident,7.000
        202520|1,ASTR,false,Nonresident,3.000
        202610|1,U-1,false,Nonresident,3.000
        202610|3,,,,3.000

  - name: only_awards_count_and_go_to_the_majors_department
    model: stg_banner__degrees
    overrides: *codes
    given:
      - input: source('banner', 'shrdgmr')
        format: csv
        rows: |
          shrdgmr_pidm,shrdgmr_seq_no,shrdgmr_degs_code,shrdgmr_majr_code_1,shrdgmr_term_code_grad,_deleted
          1,1,AW,PHYS,202520,false
          1,2,SO,ASTR,202720,false
          1,3,AW,MUSI,202520,false
      - input: source('banner', 'sgbstdn')
        format: csv
        rows: |
          sgbstdn_pidm,sgbstdn_term_code_eff,sgbstdn_majr_code_1,sgbstdn_dept_code,_deleted
          1,202210,PHYS,PHYS,false
          1,202520,ASTR,ASTR,false
      - *departments
    expect:
      format: csv
      rows: |
        line_id,department_code
        1|1,U-1
        1|3,
