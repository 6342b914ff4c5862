{# In the first warehouse format, a pay line had no flag, and was masked by its description. #}
{% macro first_pay_test() -%} description is not distinct from 'Payroll' {%- endmacro %}


{#
    Gives every edition's lines the flag that the build will, so that it finds them unchanged.
    The default writes no row, and is committed first so that readers do not wait for the rest.
#}
{% macro flag_first_pay_lines() %}
    {% set stored = stored_table('fct_financial_detail') %}
    {% if sql_value('select to_regclass(' ~ literal(stored) ~ ') is not null') %}
        {% set add_flag %}
            alter table {{ stored }} add column if not exists is_payroll boolean default false;
            alter table {{ stored }} alter is_payroll drop default
        {% endset %}
        {% do run_sql(
            'select control.between_readers(' ~ literal(add_flag) ~ ', array[' ~ literal(stored) ~ '::regclass])'
        ) %}
        {% do adapter.commit() %}
        {% do begin_write() %}
        {% do run_sql(
            'update ' ~ stored ~ ' set is_payroll = true where not is_payroll and ' ~ first_pay_test()
        ) %}
    {% endif %}
{% endmacro %}


{% macro control_first_pay_lines() %}
-- A guard as the first format's views have it written into them.
create or replace function control.as_first_written(guard control.guards) returns control.guards
language plpgsql immutable as $$
begin
    if guard.relation = 'store.fct_financial_detail' then
        guard.condition := regexp_replace(guard.condition, '\mis_payroll\M', {{ literal(first_pay_test()) }}, 'g');
    end if;
    return guard;
end
$$;

-- Those views miss a pay line whose placeholder has since been reworded. These guards cover it.
create or replace function control.guards_for_first_views(declared control.guards[])
returns control.guards[]
language sql immutable
return array(
    select row(
        guard.relation, guard.column_name, guard.subjects, guard.secured_by,
        format('(%s) and not (%s)', guard.condition, written.condition), guard.is_scrambled
    )::control.guards
    from unnest(declared) as guard, control.as_first_written(guard) as written
    where written.condition <> guard.condition
);
{% endmacro %}
