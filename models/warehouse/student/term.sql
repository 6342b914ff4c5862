{{ config(enabled=has_subject('student'), meta={'access': 'open'}) }}

select
    terms.term_key,
    terms.source_system,
    terms.term_code,
    terms.term_name,
    terms.academic_year,
    terms.start_date,
    terms.end_date,
    terms.is_fall,
    (
        select earlier.term_key
        from {{ ref('dim_term') }} as earlier
        where
            earlier.source_system = terms.source_system
            and abs(terms.start_date - earlier.start_date - 365) <= 30
        order by
            abs(terms.start_date - earlier.start_date - 365)
            + abs(terms.end_date - earlier.end_date - 365),
            earlier.term_code
        limit 1
    ) as year_ago_term_key,
    latest.as_of_date,
    terms.is_inferred
from {{ ref('dim_term') }} as terms
left join {{ ref('agg_last_registration') }} as latest
    on terms.source_system = latest.source_system
