{{ config(enabled=supplies('banner', 'payroll')) }}

with pay as (
    select
        *,
        nhrdist_coas_code || '-' as chart,
        {{ month_key_of('nhrdist_trans_date::date') }} as month_key,
        coalesce(
            substring(nhrdist_fisc_code from '^(?:19|20)\d\d$')::integer,
            {{ fiscal_year_of('nhrdist_trans_date::date') }}
        ) as fiscal_year,
        nhrdist_dr_cr_ind in ('C', '-') as is_credit
    from {{ source('banner', 'nhrdist') }}
    where not _deleted
)

select
    pay.nhrdist_surrogate_id::text as line_id,
    coalesce(pay.nhrdist_doc_code, 'Not posted') as document_number,
    pay.nhrdist_pidm::text as person_code,
    pay.nhrdist_posn as position_code,
    pay.fiscal_year,
    -- There is no period. Pay dated outside its year goes to the nearer end.
    case
        when pay.month_key = 0 then null
        when pay.month_key / 100 < pay.fiscal_year then 1
        when pay.month_key / 100 > pay.fiscal_year then 12
        else mod(pay.month_key, 100)
    end as fiscal_period,
    pay.nhrdist_trans_date::date as paid_on,
    pay.chart || pay.nhrdist_fund_code
    || coalesce('-' || pay.nhrdist_orgn_code, '') as cost_collector_code,
    pay.chart || pay.nhrdist_acct_code as gl_account_code,
    pay.chart || pay.nhrdist_prog_code as program_code,
    pay.nhrdist_actv_code as activity_code,
    pay.nhrdist_locn_code as location_code,
    rules.pay_type,
    pay.nhrdist_earn_code as earnings_code,
    pay.nhrdist_seq_no > 0 as is_adjustment,
    case
        when rules.measure = 'actual' and pay.nhrdist_doc_code is null
            then 'unposted'
        else rules.measure
    end as measure,
    case when pay.is_credit then -abs(pay.nhrdist_hrs) else pay.nhrdist_hrs end
        as hours,
    case when pay.is_credit then -abs(pay.nhrdist_amt) else pay.nhrdist_amt end
        as amount
from pay
left join {{ ref('banner_pay_rules') }} as rules
    on pay.nhrdist_rucl_code = rules.rule_class
-- With no organisation, a row is the balance sheet's side of an expense.
where
    rules.measure is null
    or (rules.measure <> 'left_out' and pay.nhrdist_orgn_code is not null)
