-- Ledger O, and ledger G less its control accounts, which repeat ledger O.
select
    postings.*,
    postings.fgbtrnd_surrogate_id as line_id,
    years.fiscal_year * 100 + postings.fgbtrnd_posting_period::integer
        as time_month_key,
    postings.fgbtrnd_coas_code || '-' || postings.fgbtrnd_fund_code
    || coalesce('-' || postings.fgbtrnd_orgn_code, '') as cost_collector_code,
    accounts.gl_account_code,
    postings.fgbtrnd_coas_code || '-' || postings.fgbtrnd_prog_code
        as program_code,
    coalesce(
        case
            when postings.fgbtrnd_posting_period = '00'
                then fields.opening_measure
            else fields.measure
        end,
        'memo'
    ) as measure,
    postings.fgbtrnd_trans_amt * case
        when postings.fgbtrnd_ledger_ind <> 'G' then accounts.debit_sign
        when postings.fgbtrnd_field_code = '02' then -1
        else 1
    end as amount
from {{ source('banner', 'fgbtrnd') }} as postings
left join {{ ref('stg_accounts') }} as accounts
    on
        postings.fgbtrnd_coas_code = accounts.chart_code
        and postings.fgbtrnd_acct_code = accounts.account_code
left join {{ ref('stg_fiscal_years') }} as years
    on
        postings.fgbtrnd_coas_code = years.chart_code
        and postings.fgbtrnd_fsyr_code = years.year_code
left join {{ ref('banner_ledger_fields') }} as fields
    on
        postings.fgbtrnd_ledger_ind = fields.ledger
        and postings.fgbtrnd_field_code = fields.field_code
where
    fields.measure is distinct from 'repeat'
    and (
        postings.fgbtrnd_ledger_ind <> 'G'
        or accounts.account_category is distinct from 'Control'
    )
