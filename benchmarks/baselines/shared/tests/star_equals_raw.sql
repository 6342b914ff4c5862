with both_sides as (
    select
        time_month_key,
        -count(*) as lines,
        -sum(amount) as amount
    from {{ ref('stg_postings') }}
    where {{ is_due('line_id', 'changed_lines') }}
    group by time_month_key

    union all

    select
        time_month_key,
        count(*) as lines,
        sum({{ measures() | join('_amount + ') }}_amount) as amount
    from {{ ref('fct_financial_detail') }}
    where {{ is_due('line_id', 'changed_lines') }}
    group by time_month_key
)

select time_month_key from both_sides
group by time_month_key
having sum(lines) <> 0 or sum(amount) <> 0
