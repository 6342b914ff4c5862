{#
    Just before publishing. When a line turns out to be payroll's, its earlier
    versions are marked so too, or an old edition would give its text away.
    So are deleted lines of the same account and document type, of which the
    source can no longer say. A reader with a payroll grant sees no difference.
#}
{% macro mark_pay_lines_in_earlier_editions() %}
    {% for node in graph.nodes.values() if node.name == 'fct_financial_detail' %}
        {% if 'is_payroll' not in column_names(node.relation_name) %}
            {% do exceptions.raise_compiler_error(
                'Not published: fct_financial_detail must select is_payroll, '
                ~ 'which says what to mask in earlier editions.'
            ) %}
        {% endif %}
        {% set stored = stored_table(node.alias) %}
        {% set mark %}
            with found as (
                select
                    now.source_system, now.line_id, now.description as placeholder,
                    before.gl_account_key, before.document_type
                from {{ stored }} as before
                inner join {{ stored }} as now using (line_id, source_system)
                where
                    before._retired > {{ sql_value('select coalesce(edition_tick, 0) from control.published_ticks') }}
                    and not before.is_payroll and now._retired is null and now.is_payroll
            ),

            kinds as (
                select source_system, gl_account_key, document_type, min(placeholder) as placeholder
                from found group by 1, 2, 3
            ),

            pay as (
                select source_system, line_id, placeholder from found
                union
                select kinds.source_system, gone.line_id, placeholder
                from kinds inner join {{ stored }} as gone using (source_system, gl_account_key)
                where gone._retired is not null and gone.document_type is not distinct from kinds.document_type
                    and not exists (
                        select from {{ stored }} as now
                        where (now.line_id, now.source_system) = (gone.line_id, gone.source_system)
                            and now._retired is null
                    )
            )

            update {{ stored }} as earlier
            set is_payroll = true, description = placeholder, payroll_description = description
            from pay
            where exists (table found) and _retired is not null and not is_payroll
                and (earlier.source_system, earlier.line_id) = (pay.source_system, pay.line_id)
        {% endset %}
        {% do run_sql(mark) %}
    {% endfor %}
{% endmacro %}
