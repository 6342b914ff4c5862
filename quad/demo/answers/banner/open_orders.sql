-- An order is open while its invoice is still on the simulator's agenda.
select
    'U-' || orgn as department_code,
    concat_ws('-', 'U', fund, orgn) as cost_collector_code,
    'U-' || acct as gl_account_code,
    encd_num as order_number,
    case when ftvvend_entity_ind = 'P' then 'Individuals' else spriden_last_name end
        as vendor_name,
    fgbtrnh_trans_date::date as ordered_on,
    fgbtrnh_trans_date::date as last_activity_on,
    fgbtrnh_trans_amt as ordered_amount,
    fgbtrnh_trans_amt - amount as invoiced_amount,
    amount as open_amount
from simulator.agenda
inner join fimsmgr.fgbtrnh
    on fgbtrnh_doc_code = encd_num and fgbtrnh_rucl_code = 'PORD'
inner join fimsmgr.ftvvend on ftvvend_pidm = vendor_pidm
inner join saturn.spriden
    on spriden_pidm = vendor_pidm and spriden_change_ind is null
where rule = 'order invoice';
