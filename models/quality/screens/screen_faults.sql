{{ config(meta={'error_events': true}) }}

{% set small_contracts = {
    'departments': 'finance',
    'cost_collectors': 'finance',
    'gl_accounts': 'finance',
    'programs': 'programs',
} %}

with exceptions as (
    {% if has_subject('finance') %}
        select
            'ledger_lines' as contract,
            source_system,
            line_id as record_key,
            faults,
            replaced
        from {{ ref('ledger_line_exceptions') }}
        union all
    {% endif %}
    {% for subject in star_subjects() %}
        select
            contract,
            source_system,
            line_id as record_key,
            faults,
            replaced
        from {{ ref(subject ~ '_exceptions') }}
        union all
    {% endfor %}
    {% for contract, subject in small_contracts.items() %}
        select
            '{{ contract }}' as contract,
            source_system,
            _record_key as record_key,
            _faults as faults,
            _replaced as replaced
        from ({{ exceptions_to(subject, contract) }}) as found
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

applied as (
    select distinct
        contract,
        source_system,
        record_key,
        jsonb_object_keys(replaced) as column_name,
        true as is_in_force
    from exceptions
),

screens as (
    {{ declared_screens(['ledger_lines'] + small_contracts | list) }}
)

select distinct
    exceptions.source_system,
    screens.table_name,
    exceptions.record_key,
    screens.rule,
    screens.severity,
    screens.advice
from exceptions
inner join screens
    on
        exceptions.contract = screens.contract
        and exceptions.source_system = screens.source_system
        and screens.rule = any(exceptions.faults)

union all

-- An override mends the warehouse. The source is still to be corrected.
select
    overrides.source_system,
    overrides.contract as table_name,
    overrides.record_key || ' ' || overrides.column_name as record_key,
    case
        when applied.is_in_force then 'source_needs_no_override'
        else 'override_applies'
    end as rule,
    'tag' as severity,
    case
        when applied.is_in_force
            then 'This value is overridden. Correct it in the source.'
        else
            'No record has the value that this override replaces. '
            || 'Delete or mend its row in seeds/site/overrides.csv.'
    end as advice
from {{ ref('overrides') }} as overrides
left join applied
    on
        overrides.contract = applied.contract
        and overrides.source_system = applied.source_system
        and overrides.record_key = applied.record_key
        and overrides.column_name = applied.column_name
