-- One cheque in twenty was printed twice, and the spoiled one voided.
with cheque as (
    select purchase_document.*, prefix || number as code, prefix = 'V' as is_void
    from purchase_document
    cross join unnest(array['C', 'V']) as prefix
    where kind = 'cheque' and (prefix = 'C' or mod(chance, 20) = 0)
),

printed as (
    insert into fimsmgr.fabchks
    select code, '01', trans_date, case when is_void then 'Y' end from cheque
)

insert into fimsmgr.fabinck
select 'I' || number, code, amount from cheque;

update fimsmgr.fabinvh set fabinvh_open_paid_ind = 'P'
from purchase_document
where kind = 'cheque' and fabinvh_code = 'I' || number;

drop table purchase_document;
