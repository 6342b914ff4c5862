models:
  - name: personnel_exceptions
    description: Each appointment that fails a screen or is overridden.
  - name: personnel_line_differences
    description: Each appointment that the star lacks, has in excess, or has another FTE for.
  - name: personnel_differences
    description: >
      Those; each job in the source's own list that has no appointment; and any gap between the
      last month-end's headcount and the people who then held an appointment.
