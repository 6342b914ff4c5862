models:
  - name: stg_kuali__awards
    description: Each award, with its primary organisation and project director.
    config: {meta: {source_table: cg_awd_t}}
  - name: stg_kuali__award_collectors
    description: Each award's accounts.
  - name: stg_kuali__sponsors
    description: The agencies.
    config: {meta: {source_table: cg_agency_t}}
