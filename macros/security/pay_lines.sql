{#
    Just before publishing. When a line turns out to be payroll's, its earlier
    versions are marked so too, or an old edition would give its text away.
    A reader with a payroll grant sees no difference.
#}
{% macro mark_pay_lines_in_earlier_editions() %}
    {% for node in graph.nodes.values() if node.name == 'fct_financial_detail' %}
        {% set stored = stored_table(node.alias) %}
        {% set mark %}
            with found as (
                select now.source_system, now.line_id
                from {{ stored }} as before
                inner join {{ stored }} as now using (line_id, source_system)
                where
                    before._retired > {{ sql_value('select coalesce(edition_tick, 0) from control.published_ticks') }}
                    and before.description is distinct from 'Payroll'
                    and now._retired is null and now.description = 'Payroll'
            )

            update {{ stored }} set description = 'Payroll', payroll_description = description
            where exists (table found)
                and _retired is not null and description is distinct from 'Payroll'
                and (source_system, line_id) in (table found)
        {% endset %}
        {% do run_sql(mark) %}
    {% endfor %}
{% endmacro %}
