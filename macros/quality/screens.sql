{#
    The screens in a contract's YAML, each with `fails`: its condition on a row
    named `given`. As with a CHECK constraint, a null passes.
#}
{% macro screens_of(contract) %}
    {% set screens = [] %}
    {% for screen in meta_of(contract).get('screens', []) %}
        {% do check_screen(contract, screen, screens) %}
        {% do screens.append(dict(
            screen,
            fails='((' ~ screen_condition(contract, screen) ~ ') is false)',
            status=screen.get('status', 'Impossible'),
            unique=screen.get('unique'),
        )) %}
    {% endfor %}
    {% do return(screens) %}
{% endmacro %}


{% macro screen_condition(contract, screen) -%}
    {%- set value = 'given.' ~ identifier(screen.get('column', '')) -%}
    {%- if 'required' in screen -%}
        {{ value }} is not null
    {%- elif 'one_of' in screen -%}
        {{ value }}::text = any({{ text_array(screen.one_of) }})
    {%- elif 'between' in screen -%}
        {{ value }} between {{ literal(screen.between[0]) }} and {{ literal(screen.between[1]) }}
        or {{ value }}::text = 'NaN'
    {%- elif 'matches' in screen -%}
        {{ value }}::text ~ {{ literal('^(?:' ~ screen.matches ~ ')$') }}
    {%- elif 'found_in' in screen -%}
        {%- set other, column = screen.found_in.split('.') -%}
        {{ value }} is null or (given.source_system, {{ value }}) in (
            select source_system, {{ identifier(column) }} from {{ relation_of(node_named(other)) }}
            where {{ identifier(column) }} is not null
        )
    {%- elif 'unique' in screen -%}
        not given.{{ identifier('_repeats_' ~ screen.name) }}
        or num_nulls({{ column_list(screen.unique, 'given') }}) > 0
    {%- else -%}
        {{ screen.rule }}
    {%- endif -%}
{%- endmacro %}


{% macro check_screen(contract, screen, earlier) %}
    {% set on_a_column = ['required', 'one_of', 'between', 'matches', 'found_in'] %}
    {% set kinds = on_a_column + ['unique', 'rule'] %}
    {% set known = kinds + ['name', 'column', 'severity', 'status', 'advice'] %}
    {% set columns = node_named(contract).columns %}
    {% set other = screen.get('found_in', '').split('.') %}
    {% set faults = {
        'needs a name of its own': screen.get('name') in [none] + earlier | map(attribute='name') | list,
        'needs advice for whoever must correct the record': not screen.get('advice'),
        'has no setting ' ~ screen | reject('in', known) | join(', '):
            screen | reject('in', known) | list,
        'needs just one of ' ~ kinds | join(', '): screen | select('in', kinds) | list | length != 1,
        'needs a column of the contract':
            screen | select('in', on_a_column) | list and screen.get('column') not in columns,
        'needs a severity: tag, hold or stop': screen.get('severity') not in ['tag', 'hold', 'stop'],
        'needs one of the statuses ' ~ value_statuses()[1:] | join(', '):
            screen.get('status', 'Impossible') not in value_statuses()[1:],
        'needs found_in: <contract>.<column>, and in the SQL, -- depends_on: with its ref':
            'found_in' in screen and (other | length != 2
                or node_named(other[0]).get('unique_id') not in node_named(contract).depends_on.nodes),
    } %}
    {% for fault, is_present in faults.items() if is_present %}
        {% do exceptions.raise_compiler_error(
            'The screen ' ~ screen.get('name', '') ~ ' on ' ~ contract ~ ' ' ~ fault
        ) %}
    {% endfor %}
{% endmacro %}


{% macro value_statuses() %}
    {% do return(['Normal', 'Unknown', 'Impossible', 'Corrupted', 'Not yet available']) %}
{% endmacro %}


{# Every screen, with the name of the source's table that its rows come from. #}
{% macro declared_screens(covered) -%}
    {%- for subject in star_subjects() if execute -%}
        {%- do covered.extend(parents_of(node_named(subject ~ '_exceptions')) | map(attribute='name')) -%}
    {%- endfor -%}
    {%- for node in (graph.nodes.values() if execute else [])
        if node.config.meta.get('screens') and node.name not in covered -%}
        {%- do exceptions.raise_compiler_error(
            node.name ~ ' has screens that nothing would apply. Give it a record_key, build it '
            ~ 'with conformed(), and list it in its subject\'s exceptions or screen_faults.sql.'
        ) -%}
    {%- endfor -%}
    select * from (
        values
        {%- for node in (graph.nodes.values() if execute else []) %}
            {%- for screen in node.config.meta.get('screens', []) %}
                {%- for system in var('systems') %}
        (
            {{ literal(node.name) }}, {{ literal(screen.name) }}, {{ literal(system) }},
            {{ literal(meta_of('stg_' ~ system ~ '__' ~ node.name).get('source_table', node.name)) }},
            {{ literal(screen.severity) }}, {{ literal(screen.advice) }}
        ),
                {%- endfor %}
            {%- endfor %}
        {%- endfor %}
        (null, null, null, null, null, null)
    ) as declared (contract, rule, source_system, table_name, severity, advice)
{%- endmacro %}
