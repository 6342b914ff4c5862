{# dlt builds no index, and both its merge and tonight's lines need some. #}
{% macro prepare_raw() %}
    {% if flags.FULL_REFRESH %}
        create unique index on raw_banner.fgbtrnd (fgbtrnd_surrogate_id);
        create index on raw_banner.fgbtrnd (fgbtrnd_doc_code);
        create index on raw_banner.fgbtrnd (fgbtrnd_activity_date);
        create unique index on raw_banner.fgbtrnh (
            fgbtrnh_doc_code, fgbtrnh_doc_seq_code, fgbtrnh_submission_number,
            fgbtrnh_item_num, fgbtrnh_seq_num, fgbtrnh_serial_num, fgbtrnh_reversal_ind
        );
        create index on raw_banner.fgbtrnh (fgbtrnh_activity_date);
        create unique index on raw_banner.fgbopal (fgbopal_surrogate_id);
        create unique index on raw_banner.fgbgenl (
            fgbgenl_coas_code, fgbgenl_fsyr_code, fgbgenl_fund_code, fgbgenl_acct_code,
            fgbgenl_period
        );
        {{ analyze_raw() }}
    {% else %}
        {{ analyze_raw(but=['fgbtrnd', 'fgbtrnh', 'fgbopal', 'fgbgenl']) }}
    {% endif %}
{% endmacro %}
