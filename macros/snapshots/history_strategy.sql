{#
    dbt's check strategy, stamped with a time that has a zone. Raw's `_tick`, if
    it is selected, is not something that the source said.
#}
{% macro snapshot_history_strategy(node, snapshotted_rel, current_rel, model_config, target_exists) %}
    {% set checked = column_names('pg_temp.model') | reject('eq', '_tick') | list %}
    {% do return({
        'unique_key': config.get('unique_key'),
        'updated_at': snapshot_get_time(),
        'row_changed': 'not ' ~ rows_identical(checked, snapshotted_rel, current_rel),
        'scd_id': snapshot_hash_arguments(unique_key() + [snapshot_get_time()]),
        'invalidate_hard_deletes': true,
        'hard_deletes': 'invalidate',
    }) %}
{% endmacro %}


{# The stock clock drops the zone, so its meaning would vary by connection. #}
{% macro postgres__snapshot_get_time() -%} {{ history_time() }} {%- endmacro %}
