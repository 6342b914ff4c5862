{# Joins to each row of a Kuali balance table its periods, as `cell (period_code, amount)`. #}
{% macro join_kuali_cells(balances) -%}
    cross join lateral (
        values
        ('BB', {{ balances }}.fin_beg_bal_ln_amt),
        ('CB', {{ balances }}.contr_gr_bb_ac_amt),
        {%- for month in range(1, 14) %}
        ('{{ "%02d" % month }}', {{ balances }}.mo{{ month }}_acct_ln_amt),
        {%- endfor %}
        {#- Annual closing entries change the year's total and no month's. #}
        (
            'AB',
            {{ balances }}.acln_annl_bal_amt
            {%- for month in range(1, 14) %}
            - coalesce({{ balances }}.mo{{ month }}_acct_ln_amt, 0)
            {%- endfor %}
        )
    ) as cell (period_code, amount)
{%- endmacro %}
