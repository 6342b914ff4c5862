{% macro measures() %}
    {% do return([
        'actual', 'budget', 'commitment', 'opening_actual', 'opening_commitment', 'memo'
    ]) %}
{% endmacro %}
