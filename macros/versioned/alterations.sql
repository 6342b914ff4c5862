{#
    Only the materialization sees a row both before and after, so it sets the
    altered status of a fact that reads a source and looks up its `audit_key`.
    "Before" is the published row: a draft that no reader saw alters nothing.
#}
{% macro is_audited(plan, columns) %}
    {% do return(
        'audit_key' in columns and 'audit_key' in as_list(config.meta_get('not_compared'))
        and audit_dimension(plan) and plan.inputs | selectattr('kind', 'eq', 'raw') | list
    ) %}
{% endmacro %}


{% macro audit_dimension(plan) %}
    {% do return(plan.inputs | selectattr('relation', 'eq', 'store.dim_audit') | map(attribute='name') | join) %}
{% endmacro %}


{% macro mark_alterations(stored, compared, plan) %}
    {% set published = run_sql('select * from control.published_ticks').rows[0] %}
    {% if published.edition_tick is none %}{% do return(none) %}{% endif %}
    {% set names = columns_in_use(stored, compared, published.edition_tick)
        if plan.extent == 'whole' else compared %}
    {% set keys = [] %}
    {% for name in names if name.endswith('_key') %}{% do keys.append(name) %}{% endfor %}
    {% set record = record_columns() %}
    {% set was_published %}
        old._added <= {{ published.edition_tick }}
        and old._retired > {{ published.edition_tick }}
        and {{ columns_equal(record, 'old', 'fresh') }}
    {% endset %}

    {% set altered %}
        select fresh.* from pg_temp.fresh inner join {{ stored }} as old on {{ was_published }}
        where not {{ rows_identical(names, 'fresh', 'old') }}
    {% endset %}
    {% set mark %}
        update pg_temp.fresh
        set audit_key = case
            when {{ rows_identical(names, 'fresh', 'old') }} then old.audit_key
            else {{ audit_key_with(audit_dimension(plan), 'fresh.audit_key',
                "case when " ~ is_corrected(stored, altered, record, names, plan)
                ~ " then 'Corrected at source' when "
                ~ rows_identical(names | reject('in', keys) | list, 'fresh', 'old')
                ~ " then 'Re-keyed' else 'Restated' end") }}
        end
        from {{ stored }} as old
        where {{ was_published }}
    {% endset %}
    {% do run_sql(mark) %}
{% endmacro %}


{#
    The statuses are also kept beside the key maps, where the archive finds
    them, so that a first build after a replay can put them back.
#}
{% macro remember_alterations(stored, plan, tick) %}
    {% set memory = alterations_table() %}
    {% set audit = audit_dimension(plan) %}
    {% set record = record_columns() %}
    {% set remember %}
        create table if not exists {{ memory }} as
        select {{ column_list(record) }}, ''::text as altered_status from {{ stored }} with no data;
        {% if plan.extent == 'first' %}
            update {{ stored }} as stored
            set audit_key = {{ audit_key_with(audit, 'stored.audit_key', 'kept.altered_status') }}
            from {{ memory }} as kept
            where {{ columns_equal(record, 'kept', 'stored') }}
        {% else %}
            delete from {{ memory }} as kept using {{ stored }} as stored
            where stored._retired = {{ tick }} and {{ columns_equal(record, 'kept', 'stored') }};
            insert into {{ memory }}
            select {{ column_list(record, 'stored') }}, audit.altered_status
            from {{ stored }} as stored
            inner join {{ audit }} as audit using (audit_key)
            where stored._added = {{ tick }} and stored._retired is null
                and audit.altered_status in ('Corrected at source', 'Re-keyed', 'Restated')
        {% endif %}
    {% endset %}
    {% do run_sql(remember) %}
{% endmacro %}


{% macro alterations_table() -%}
    keys.{{ identifier(this.identifier ~ '_altered') }}
{%- endmacro %}


{# The key of the same texts with another altered status. An override's stands. #}
{% macro audit_key_with(audit, key, altered_status) -%}
    coalesce((
        select altered.audit_key
        from {{ audit }} as plain
        inner join {{ audit }} as altered using (
            source_system, extract_software, allocation_logic, value_status, out_of_bounds_status
        )
        where
            plain.audit_key = {{ key }}
            and plain.altered_status = 'Not altered'
            and altered.altered_status = {{ altered_status }}
    ), {{ key }})
{%- endmacro %}


{# Filling in a column that the published rows did not have alters none of them. #}
{% macro columns_in_use(stored, names, edition_tick) %}
    {% set query %}
        select {% for name in names %}count({{ identifier(name) }}) > 0 as c{{ loop.index }}{{ ', ' if not loop.last }}{% endfor %}
        from {{ stored }} where _added <= {{ edition_tick }}
    {% endset %}
    {% set in_use = [] %}
    {% for name, is_used in zip(names, run_sql(query).rows[0]) if is_used %}
        {% do in_use.append(name) %}
    {% endfor %}
    {% do return(in_use or names) %}
{% endmacro %}


{# What names one record even after it is re-keyed. It stays as the statuses were first kept. #}
{% macro record_columns() %}
    {% set kept = run_sql(
        'select name from control.columns_of(to_regclass(' ~ literal(alterations_table()) ~ '))'
    ).rows | map('first') | reject('eq', 'altered_status') | list %}
    {% set names = [] %}
    {% for name in unique_key() if not ('line_id' in unique_key() and name.endswith('_key')) %}
        {% do names.append(name) %}
    {% endfor %}
    {% do return(kept or names) %}
{% endmacro %}
