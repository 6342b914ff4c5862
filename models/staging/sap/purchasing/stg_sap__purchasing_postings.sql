{{ config(enabled=supplies('sap', 'purchasing')) }}

-- What is owed on the vendor's own lines, which no invoice line is made from.
select
    'invoice' as document_kind,
    case when is_invoice_receipt then left(awkey, 10) else belnr end
        as document_number,
    amount
from {{ ref('base_sap__vendor_documents') }}
