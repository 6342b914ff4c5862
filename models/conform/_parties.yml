models:
  - name: people
    description: One row for each person, whether employee, student or investigator.
    config: {meta: {record_key: person_code}}
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: person_code
        data_type: text
        description: '{{ doc("person_code") }}'
        config: {meta: {required: true}}
      - name: effective_from
        data_type: timestamp
        description: '{{ doc("effective_from") }}'
        config: {meta: {required: true}}
      - name: person_name
        data_type: text
        description: '{{ doc("person_name") }}'
      - name: login
        data_type: text
        description: '{{ doc("login") }}'
      - name: campus_id
        data_type: text
        description: '{{ doc("campus_id") }}'
      - name: is_confidential
        data_type: boolean
        description: '{{ doc("is_confidential") }}'
        config: {meta: {required: true}}
      - name: is_flag_stated
        data_type: boolean
        description: >
          False if the source has no confidentiality flag for the person. The last flag that it
          stated then holds.

  - name: vendors
    description: One row for each vendor.
    config: {meta: {record_key: vendor_code}}
    columns:
      - name: source_system
        data_type: text
        description: '{{ doc("source_system") }}'
      - name: vendor_code
        data_type: text
        description: '{{ doc("vendor_code") }}'
        config: {meta: {required: true}}
      - name: effective_from
        data_type: timestamp
        description: '{{ doc("effective_from") }}'
        config: {meta: {required: true}}
      - name: vendor_name
        data_type: text
        description: '{{ doc("vendor_name") }}'
      - name: is_person
        data_type: boolean
        description: '{{ doc("is_person") }}'
        config: {meta: {required: true}}
      - name: is_active
        data_type: boolean
        description: '{{ doc("vendor_is_active") }}'
