{#
    Only the materialization sees a row both before and after, so it sets the
    altered status. "Before" is the published row: a draft that no reader saw
    alters nothing. The model gives `audit_key`, and in `_tick` the last load
    that touched the row's own records.
#}
{% macro mark_alterations(stored, compared, plan, audit) %}
    {% set published = run_sql('select * from control.published_ticks').rows[0] %}
    {% if published.edition_tick is none %}{% do return(none) %}{% endif %}
    {% set names = columns_in_use(stored, compared, published.edition_tick)
        if plan.extent == 'whole' else compared %}
    {% set keys = [] %}
    {% for name in names if name.endswith('_key') %}{% do keys.append(name) %}{% endfor %}

    {% set mark %}
        update pg_temp.fresh
        set audit_key = case
            when {{ rows_identical(names, 'fresh', 'old') }} then old.audit_key
            else {{ audit_key_with(audit, 'fresh.audit_key',
                "case when fresh._tick > " ~ published.load_tick ~ " then 'Corrected at source' when "
                ~ rows_identical(names | reject('in', keys) | list, 'fresh', 'old')
                ~ " then 'Re-keyed' else 'Restated' end") }}
        end
        from {{ stored }} as old
        where
            old._added <= {{ published.edition_tick }}
            and old._retired > {{ published.edition_tick }}
            and {{ columns_equal(record_columns(), 'old', 'fresh') }}
    {% endset %}
    {% do run_sql(mark) %}
{% endmacro %}


{#
    The statuses are also kept beside the key maps, where the archive finds
    them, so that a first build after a replay can put them back.
#}
{% macro remember_alterations(stored, plan, tick, audit) %}
    {% set memory = 'keys.' ~ identifier(this.identifier ~ '_altered') %}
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
            where stored._added = {{ tick }}
                and audit.altered_status in ('Corrected at source', 'Re-keyed', 'Restated')
        {% endif %}
    {% endset %}
    {% do run_sql(remember) %}
{% endmacro %}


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


{# What names one record of a slice that has several, even after it is re-keyed. #}
{% macro record_columns() %}
    {% set names = slice_columns() | list %}
    {% for name in unique_key() if name not in names and not name.endswith('_key') %}
        {% do names.append(name) %}
    {% endfor %}
    {% do return(names) %}
{% endmacro %}
