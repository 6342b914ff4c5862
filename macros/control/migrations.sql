{# What a warehouse of release 0.1 needs before today's definitions can be installed. #}
{% macro migrate_tables() %}
alter table if exists control.grants
    add if not exists within_scope text,
    add if not exists within_code text,
    add if not exists reason text default 'Roles feed';
alter table if exists control.readers
    add if not exists is_enabled boolean not null default true,
    add if not exists is_wanted boolean;
do $$
declare
    name text;
begin
    if to_regclass('control.grants_in_force') is not null then
        -- The owner joined just those logins that it made.
        for name in select username from control.readers loop
            if to_regrole(quote_ident(name)) in (
                select roleid from pg_auth_members where member = to_regrole(quote_ident(current_user))
            ) then
                execute format('comment on role %I is %L', name, {{ login_comment() }});
            end if;
        end loop;
    end if;
end
$$;
{% endmacro %}


{# Its policies would take a grant for the whole of its scope, so none may outlive this. #}
{% macro migrate_policies() %}
    {% if sql_value("select to_regclass('control.grants_in_force') is not null") %}
        {% set policies %}
            select control.name_of(polrelid), coalesce(substring(
                pg_get_expr(polqual, polrelid) from 'whole_systems\(CURRENT_USER, ''(\w+)'
            ), 'everyone')
            from pg_policy where polname ~ '^quad_'
        {% endset %}
        {% for stored, readers in run_sql(policies).rows %}
            {% do put_row_policy(stored, readers, column_names(stored)) %}
        {% endfor %}
        {% do run_sql(
            'drop function control.whole_systems, control.granted_collectors, '
            ~ 'control.check_front_room; drop view control.grants_in_force'
        ) %}
    {% endif %}
{% endmacro %}
