{# Brings the stored table and the draft view into line with the model. #}
{% macro prepare_store(stored, draft, columns) %}
    {% set is_partitioned = config.meta_get('partition_by_fiscal_year', false) %}
    {% set kind = sql_value(
        'select relkind::text from pg_class where oid = to_regclass(' ~ literal(stored) ~ ')'
    ) %}
    {% if kind and (kind == 'p') != is_partitioned %}
        {% do exceptions.raise_compiler_error(
            'partition_by_fiscal_year cannot be changed once ' ~ model.name
            ~ ' has been built. Build the model under another name.'
        ) %}
    {% endif %}

    {% set ddl %}
        {% if not kind %}
            create table {{ stored }} (
                _added integer not null, _retired integer, like pg_temp.model
            )
            {{ 'partition by range (time_month_key)' if is_partitioned }};
            alter table {{ stored }} enable row level security;
            delete from control.models where relation = control.name_of({{ literal(stored) }});
        {% endif %}
        select control.align_columns({{ literal(stored) }}, 'pg_temp.model');
        select control.watch_for_hand_edits({{ literal(stored) }});
        select control.drop_other_indexes({{ literal(stored) }}, {{ text_array(store_indexes(columns)) }});
    {% endset %}
    {% do run_sql(ddl) %}
    {% do put_view(
        draft, 'select ' ~ column_list(columns) ~ ' from ' ~ stored ~ ' where _retired is null'
    ) %}
{% endmacro %}


{% macro store_indexes(columns) %}
    {% set definitions = [
        'create unique index %s on %s (' ~ column_list(unique_key()) ~ ') where _retired is null',
        'create index %s on %s (_retired) where _retired is not null',
    ] %}
    {% for index in config.get('indexes') or [] %}
        {% do definitions.append(
            'create index %s on %s using ' ~ index.get('type', 'btree')
            ~ ' (' ~ index.columns | join(', ') ~ ')'
        ) %}
    {% endfor %}
    {% do return(definitions + veiled_indexes(columns)) %}
{% endmacro %}


{% macro add_store_indexes(stored, columns, tick) %}
    {% set by_added = this.identifier ~ '_added' %}
    {% set ddl %}
        select control.add_indexes({{ literal(stored) }}, {{ text_array(store_indexes(columns)) }});
        {# No one asks what changed before the first build, so leave it out. #}
        do $$ begin
            if to_regclass({{ literal(stored_table(by_added)) }}) is null then
                create index {{ identifier(by_added) }} on {{ stored }} (_added)
                where _added > {{ tick }};
            end if;
        end $$;
    {% endset %}
    {% do run_sql(ddl) %}
{% endmacro %}


{% macro add_year_partitions(stored, rows) %}
    {% if config.meta_get('partition_by_fiscal_year') %}
        {% set ddl %}
            select control.add_year_partition({{ literal(stored) }}, year)
            from unnest(array(select distinct time_month_key / 100 from {{ rows }})) as year
        {% endset %}
        {% do run_sql(ddl) %}
    {% endif %}
{% endmacro %}


{# For a model whose rows are only ever added, and so need no versions. #}
{% macro prepare_plain_table(table, columns) %}
    {% set prepare %}
        delete from control.models
        where relation = {{ literal(this.schema ~ '.' ~ this.identifier) }}
            and to_regclass(relation) is null;
        create temp table shape on commit drop as
        select {{ columns }} from pg_temp.model with no data;
        create table if not exists {{ table }} (like pg_temp.shape);
        select control.align_columns({{ literal(table) }}, 'pg_temp.shape')
    {% endset %}
    {% do run_sql(prepare) %}
{% endmacro %}
