{% snapshot academic_program_history %}

{{
    config(
        enabled=has_subject('student'),
        unique_key=['source_system', 'academic_program_code', 'effective_from'],
    )
}}

select * from {{ ref('academic_programs') }}

{% endsnapshot %}
