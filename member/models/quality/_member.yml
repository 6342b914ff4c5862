models:
  - name: activity_differences
    description: Each line that the star has wrong, that lacks a date or amount, or whose measure and currency are not declared.
  - name: member_faults
    description: What is wrong with this member's facts, as error events.
    data_tests:
      - is_empty:
          name: facts_conform
          description: "`quad status` says which lines or versions are at fault."
          config: {where: "severity = 'stop'"}
