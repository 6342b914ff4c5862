{{
    config(
        enabled=has_subject('finance'),
        unique_key=[
            'cost_collector_key',
            'time_month_key',
            'gl_account_key',
            'source_system',
        ],
    )
}}

with both_sides as (
    {% for star, sign, lines in [
        ('fct_financial_balance', '', 'line_count'),
        ('fct_financial_detail', '-', '1'),
    ] %}
        select
            source_system,
            time_month_key,
            cost_collector_key,
            gl_account_key,
            {% for measure in ledger_measures() %}
                {{ sign }}{{ measure }}_amount as {{ measure }}_amount,
            {% endfor %}
            {{ sign }}{{ lines }}::bigint as line_count
        from {{ ref(star) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

compared as (
    select
        source_system,
        time_month_key,
        cost_collector_key,
        gl_account_key,
        sum(line_count) as extra_lines,
        greatest(
            {% for measure in ledger_measures() %}
                abs(
                    sum({{ measure }}_amount)
                    filter (where {{ measure }}_amount <> 0)
                ),
            {% endfor %}
            0
        ) as difference
    from both_sides
    group by source_system, time_month_key, cost_collector_key, gl_account_key
)

select * from compared
where extra_lines <> 0 or difference <> 0
