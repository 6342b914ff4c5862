{{ config(enabled=supplies('kuali', 'payroll')) }}

-- Kuali's labour ledger says what was paid, and not what will be.
select
    null::text as line_id,
    null::text as person_code,
    null::text as cost_collector_code,
    null::date as starts_on,
    null::date as ends_on,
    null::numeric as share_percent
where false
