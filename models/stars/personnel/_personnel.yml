models:
  - name: personnel_codes
    description: Every code that an appointment has used, and each year with a month-end.
  - name: dim_position
    description: One row for each position, as it is today.
  - name: staff_months
    description: One row for each month at whose end staff are counted.
  - name: counted_appointments
    description: Each appointment, with the last day on which it is counted so far.
  - name: fct_appointment
    description: One row for each job and span of days in which its terms stay the same.
  - name: fct_month_end_staff
    description: One row for each job that was held on a month's last day.
  - name: fct_vacancy
    description: One row for each span of days in which a position for one person has no holder.

unit_tests:
  - name: a_person_with_several_jobs_is_counted_once_in_the_primary_one
    description: Moving from one job to another is neither a hire nor a departure.
    model: fct_month_end_staff
    given:
      - input: ref('counted_appointments')
        format: csv
        rows: |
          person_key,line_id,job_type,fte,starts_on,ends_on,counted_through
          1,first,Primary,0.4,2024-01-15,2024-02-29,2024-02-29
          1,second,Secondary,0.6,2024-02-01,2024-04-29,2024-04-29
          2,open,Primary,1,2024-04-30,9999-12-31,2024-04-30
          3,future,Primary,1,2024-05-01,9999-12-31,2024-04-30
      - {input: "ref('dim_department')", rows: []}
    expect:
      format: csv
      rows: |
        month_end,line_id,headcount,hires,is_leaving
        2024-01-31,first,1,1,false
        2024-02-29,first,1,0,false
        2024-02-29,second,0,0,false
        2024-03-31,second,1,0,true
        2024-04-30,open,1,1,false
