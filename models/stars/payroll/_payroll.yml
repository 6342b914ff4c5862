models:
  - name: payroll_codes
    description: Every code that pay or funding has used, so that none lacks a member.
  - name: fct_pay_distribution
    description: One row for each charge of a person's pay to an account, or each period of a labour balance.
  - name: fct_job_funding
    description: One row for each account's share of a job, and span of days in which the job's funding stays the same.
