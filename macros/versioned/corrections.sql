{#
    A condition on a row of `fresh`: today's SQL would not give it if the fact's own
    records were still as they were published.
#}
{% macro is_corrected(stored, altered, record, names, plan) %}
    {% set snapshotted = [] %}
    {% for node in graph.nodes.values() | selectattr('resource_type', 'eq', 'snapshot') %}
        {% do snapshotted.extend(parents_of(node) | map(attribute='relation_name') | select) %}
    {% endfor %}
    {% set find %}
        select control.find_uncorrected(
            {{ literal(stored) }}, {{ literal(altered) }}, {{ text_array(record) }},
            {{ literal(tojson(plan.inputs)) }}, {{ text_array(snapshotted) }}, {{ literal(row_digest(names, 'earlier')) }}
        )
    {% endset %}
    {% do return(
        row_digest(names, 'fresh') ~ ' not in (table pg_temp.uncorrected)' if sql_value(find) else 'false'
    ) %}
{% endmacro %}


{% macro row_digest(names, rows) -%}
    md5(row({{ column_list(names, rows) }})::text)::uuid
{%- endmacro %}


{% macro control_corrections() %}
-- A fact's own records are in the facts and the raw tables that it reads. But a raw table is
-- reference data if a snapshot reads all that the fact does of it, unless all of its system's are.
create or replace function control.own_inputs(inputs jsonb, snapshotted text[]) returns jsonb
language sql stable as $$
    with described as (
        select input, own.*, (parse_ident(own.relation))[1] as schema,
            coalesce(own.columns_read <@ (recorded.columns_read || '{_tick}'), false) as is_reference
        from jsonb_array_elements(inputs) as input
        cross join jsonb_to_record(input) as own (relation text, kind text, columns_read text[])
        left join control.inputs(array(select to_regclass(each) from unnest(snapshotted) as each)) as recorded
            on recorded.relation = own.relation
    ),

    own as (
        select input, relation, kind, case when kind = 'raw' then load_tick else edition_tick end as tick
        from described, control.published_ticks
        where case
            when kind = 'raw' then not is_reference
                or schema not in (select schema from described where not is_reference)
            else relation <> 'store.dim_audit'
                and 'audit_key' in (select name from control.columns_of(relation::regclass))
        end
    )

    select jsonb_agg(input || jsonb_build_object('tick', tick))
    from own, control.written_since(relation, kind, tick)
    where rows_written > 0
$$;

-- Lists in pg_temp.uncorrected the digests of what the altered rows would be if their own
-- records had not changed. Returns false if none is altered, or none of those has changed.
create or replace function control.find_uncorrected(
    stored regclass, altered text, record_columns text[], inputs jsonb, snapshotted text[], digest text
) returns boolean
language plpgsql as $$
declare
    own jsonb;
    altered_rows bigint;
begin
    drop table if exists pg_temp.altered, pg_temp.uncorrected;
    -- Any columns would give the same result. A plan's are those that indexes can find.
    execute format('create temp table altered on commit drop as select distinct %s from (%s) as altered', (
        select string_agg(quote_ident(name), ', ') from control.texts_in(coalesce(
            (select nullif(plan -> 'columns', '[]') from control.plans where relation = control.name_of(stored)),
            to_jsonb(record_columns)
        )) as name
    ), altered);
    get diagnostics altered_rows = row_count;
    own := case when altered_rows > 0 then control.own_inputs(inputs, snapshotted) end;
    if own is null then
        return false;
    end if;
    analyze pg_temp.altered;
    begin
        perform control.make_earlier_view(own);
        execute format(
            'create temp table uncorrected on commit drop as select %s from (%s) as earlier',
            digest, control.rows_listed('pg_temp.earlier', 'pg_temp.altered')
        );
        drop view pg_temp.earlier;
    exception when data_exception or cardinality_violation then
        -- Today's SQL cannot read the earlier records, so they have changed.
        create temp table uncorrected (digest uuid) on commit drop;
    end;
    return true;
end
$$;
{% endmacro %}
