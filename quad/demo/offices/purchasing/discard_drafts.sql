-- Deletes the documents of `day` that were never completed.
with header as (
    delete from fimsmgr.fpbpohd
    where
        fpbpohd_code = 'P-' || (%(day)s::date - '1900-01-01')
        and fpbpohd_complete_ind is null
    returning fpbpohd_code as code
),

item as (
    delete from fimsmgr.fprpodt using header where fprpodt_pohd_code = code
)

delete from fimsmgr.fprpoda using header where fprpoda_pohd_code = code;

with header as (
    delete from fimsmgr.fabinvh
    where
        fabinvh_code = 'I-' || (%(day)s::date - '1900-01-01')
        and fabinvh_complete_ind is null
    returning fabinvh_code as code
)

delete from fimsmgr.farinva using header where farinva_invh_code = code;
