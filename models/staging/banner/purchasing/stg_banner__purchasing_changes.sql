{{ config(enabled=supplies('banner', 'purchasing')) }}

{% set documents = {
    'fpbpohd': 'code',
    'fprpodt': 'pohd_code',
    'fprpoda': 'pohd_code',
    'fabinvh': 'code',
    'farinva': 'invh_code',
    'fabinck': 'invh_code',
} %}

with changes as (
    select
        paid.fabinck_invh_code as document_number,
        cheques._tick
    from {{ source('banner', 'fabchks') }} as cheques
    inner join {{ source('banner', 'fabinck') }} as paid
        on cheques.fabchks_check_num = paid.fabinck_check_num
    {% for table, column in documents.items() %}
        union all
        select
            {{ table }}_{{ column }} as document_number,
            _tick
        from {{ source('banner', table) }}
    {% endfor %}
    {% for table in ['fgbtrnd', 'fgbtrnh'] %}
        union all
        select
            {{ table }}_doc_code as document_number,
            _tick
        from {{ source('banner', table) }}
        where {{ table }}_doc_seq_code in (2, 3)
    {% endfor %}
)

-- An invoice's postings relieve its order, so that is checked again too.
select
    named.document_number,
    changes._tick
from changes
left join {{ source('banner', 'fabinvh') }} as invoices
    on changes.document_number = invoices.fabinvh_code
cross join
    unnest(array[changes.document_number, invoices.fabinvh_pohd_code])
        as named (document_number)
where named.document_number is not null
