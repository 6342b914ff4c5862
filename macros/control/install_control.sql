{#
    Installs the tables and functions that the materializations call, beside
    the loaders' own in the `control` schema. Runs only when their text changed.
#}
{% macro install_control() %}
    {% set definitions %}
        {{ end_analysts_transactions() }}
        {{ control_tables() }}
        {{ control_editions() }}
        {{ control_pruning() }}
        {{ control_upkeep() }}
        {{ control_figures() }}
        {{ control_inputs() }}
        {{ control_past_rows() }}
        {{ control_logic() }}
        {{ control_stale() }}
        {{ control_rechecks() }}
        {{ control_corrections() }}
        {{ control_locks() }}
        {{ control_views() }}
        {{ control_storage() }}
        {{ control_import_history() }}
        {{ control_lapses() }}
        {{ control_grants() }}
        {{ control_logins() }}
        {{ control_coverage() }}
        {{ control_reach() }}
        {{ control_people() }}
        {{ control_confidentiality() }}
        {{ control_describe() }}
        {{ control_guards() }}
        {{ control_definitions() }}
        {{ control_lineage() }}
        {{ control_rendering() }}
        {{ control_policies() }}
        {{ control_named_editions() }}
        {{ control_published_views() }}
        {{ control_sight() }}
        {{ control_access_faults() }}
        {{ control_federation() }}
        {{ control_comments() }}
        {{ control_news() }}
        {{ control_migrations() }}
    {% endset %}
    {% set version = literal(local_md5(definitions)) %}
    {% if not sql_value(
        "select obj_description('control'::regnamespace, 'pg_namespace') = " ~ version
    ) %}
        {% do run_sql(definitions ~ 'comment on schema control is ' ~ version) %}
    {% endif %}
{% endmacro %}
