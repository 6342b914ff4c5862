models:
  - name: student_exceptions
    description: Each section, registration, enrolment and degree that fails a screen or is overridden.
  - name: student_line_differences
    description: Each line that a star lacks, has in excess, or has another figure for.
  - name: student_term_differences
    description: >
      Each section whose registrations do not add up to the source's own count, and each term whose
      credit hours differ between registrations and enrolments.
  - name: student_differences
    description: Those, and the count of each star's lines that differ.
