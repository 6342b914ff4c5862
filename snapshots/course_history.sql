{% snapshot course_history %}

{{
    config(
        enabled=has_subject('student'),
        unique_key=['source_system', 'course_code', 'effective_from'],
    )
}}

select * from {{ ref('courses') }}

{% endsnapshot %}
