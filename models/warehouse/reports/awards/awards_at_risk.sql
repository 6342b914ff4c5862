{{ config(enabled=has_subject('awards'), meta={'access': 'secured'}) }}

with flagged as (
    select
        *,
        available < 0 as is_overspent,
        ends_on between as_of_month
        and (as_of_month + interval '1 month -1 day')::date + 90 as is_ending,
        run_out_date < ends_on as runs_out_early
    from {{ ref('award_balances') }}
)

select
    source_system,
    award_code,
    award_name,
    investigator_name,
    department_code,
    as_of_month,
    ends_on,
    available,
    run_out_date,
    is_overspent,
    is_ending,
    runs_out_early,
    caveat
from flagged
where is_overspent or is_ending or runs_out_early
