{% macro control_tables() %}
create schema if not exists store;
create schema if not exists keys;
create schema if not exists warehouse;

-- Roles belong to the whole server, so they are named for the database.
create table if not exists control.roles as
select
    left(current_database(), 56) || '_viewer' as viewer,
    left(current_database(), 56) || '_reader' as reader;

create or replace function control.keeper_role() returns name
language sql stable
return (select regexp_replace(viewer, 'viewer$', 'keeper')::name from control.roles);

-- What each stored model or snapshot was last built from.
create table if not exists control.models (
    relation text primary key,
    -- The view that other models read; null when they read the table.
    draft text,
    built_at_tick integer not null,
    fingerprint text,
    inputs text[] not null,
    row_count bigint not null
);

-- The views that dbt made, and so can make again.
create table if not exists control.views (relation text primary key);

create or replace function control.day_of(moment timestamptz) returns date
language sql stable parallel safe
return (moment at time zone {{ literal(var('time_zone')) }})::date;

create or replace function control.today() returns date
language sql stable parallel safe
return control.day_of(current_timestamp);

-- A bad time zone should fail here, not in a reader's query.
select control.today();

create or replace function control.name_of(relation regclass) returns text
language sql stable
return (pg_identify_object('pg_class'::regclass, relation, 0)).identity;

create or replace function control.columns_of(relation regclass)
returns table (name text, type text)
language sql stable as $$
    select attname::text, format_type(atttypid, atttypmod)
    from pg_attribute
    where attrelid = relation and attnum > 0 and not attisdropped
    order by attnum
$$;

-- A setting that is one text or a list of them.
create or replace function control.texts_in(setting jsonb) returns setof text
language sql immutable as $$
    select each #>> '{}' from jsonb_path_query(setting, '$[*]') as each
$$;

-- Runs a statement. If it fails, it is undone and this returns the message.
create or replace function control.error_in(statement text) returns text
language plpgsql as $$
declare
    hint text;
begin
    execute statement;
    return null;
exception when others then
    get stacked diagnostics hint = pg_exception_hint;
    return concat_ws('. ', sqlerrm, nullif(hint, ''));
end
$$;

-- A date must be ISO, since 01/02/2026 could be either.
create or replace function control.is_of_type(value text, type regtype) returns boolean
language plpgsql stable as $$
begin
    execute format('select %L::%s', value, type);
    return type::text !~ '^(date|time)' or coalesce(value ~ '^\d{4}-', true);
exception when data_exception then
    return false;
end
$$;

-- ISO dates only; anything else is null and no error.
create or replace function control.date_or_null(text) returns date
language plpgsql immutable strict as $$
begin
    return case when $1 ~ '^\d{4}-\d\d-\d\d$' then $1::date end;
exception when data_exception then
    return null;
end
$$;
{% endmacro %}
