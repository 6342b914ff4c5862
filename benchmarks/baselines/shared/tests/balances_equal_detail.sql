with both_sides as (
    {% for star, sign, lines in [
        ('fct_financial_balance', '', 'sum(line_count)'),
        ('fct_financial_detail', '-', 'count(*)'),
    ] %}
        select
            time_month_key,
            {% for measure in measures() %}
                {{ sign }}sum({{ measure }}_amount) as {{ measure }}_amount,
            {% endfor %}
            {{ sign }}{{ lines }} as lines
        from {{ ref(star) }}
        where {{ is_due('cost_collector_key, time_month_key, gl_account_key') }}
        group by time_month_key
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select time_month_key from both_sides
group by time_month_key
having
    sum(lines) <> 0
    {% for measure in measures() %}
        or sum({{ measure }}_amount) <> 0
    {% endfor %}
