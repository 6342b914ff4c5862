{{ config(indexes=[{'columns': ['department_key'], 'unique': true}]) }}

with recursive departments as (
    {{ versions(ref('department_history'), 'department_code') }}
),

-- A change anywhere above a department starts a version of it.
tree as (
    select
        department_code,
        department_name,
        array[department_code] as ancestor_codes,
        array[department_name::text] as ancestor_names,
        valid_from,
        valid_to
    from departments
    where parent_department_code is null

    union all

    select
        children.department_code,
        children.department_name,
        tree.ancestor_codes || children.department_code as ancestor_codes,
        tree.ancestor_names || children.department_name::text as ancestor_names,
        greatest(tree.valid_from, children.valid_from) as valid_from,
        least(tree.valid_to, children.valid_to) as valid_to
    from tree
    inner join departments as children
        on
            tree.department_code = children.parent_department_code
            and tree.valid_from <= children.valid_to
            and tree.valid_to >= children.valid_from
)

select
    *,
    {{ key_of(['department_code', 'valid_from']) }} as department_key,
    coalesce(ancestor_codes[2], department_code) as school_code,
    coalesce(ancestor_names[2], department_name) as school_name
from tree
