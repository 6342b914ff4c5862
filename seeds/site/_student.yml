seeds:
  - name: academic_departments
    description: >
      The warehouse's department for each of the student system's own codes. A code that is not
      here becomes an inferred department. In this repository, the rows are the synthetic demo
      university's.
    config:
      meta:
        key: [source_system, academic_department_code]
        required: [source_system, academic_department_code, department_code]
      column_types: {source_system: text, academic_department_code: text, department_code: text}
