{#
    dbt has no default of its own for sslmode, and libpq's verifies nothing. This
    runs as dbt parses, before it connects. loaders/tls.py has the rule for `quad`.
#}
{% macro refuse_unverified_target() %}
    {% set is_this_machine = target.host in ['', 'localhost', '127.0.0.1', '::1']
        or (target.host.startswith(('/', '@')) and ',' not in target.host) %}
    {% if not (is_this_machine or target.sslmode or env_var('PGSSLMODE', '')) %}
        {% do exceptions.raise_compiler_error(
            'The warehouse is on another machine. Add `sslmode: verify-full` and its '
            ~ '`sslrootcert` to profiles.yml, or `sslmode: disable` to do without TLS.'
        ) %}
    {% endif %}
{% endmacro %}
