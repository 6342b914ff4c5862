-- The old row stays, as a former name.
with former as (
    update saturn.spriden set spriden_change_ind = 'N'
    where spriden_change_ind is null and spriden_pidm = (
        select min(pidm) + simulator.draw('renamed', %(day_number)s, count(*))
        from simulator.person
    )
    returning *
)

insert into saturn.spriden (
    spriden_pidm, spriden_id, spriden_last_name, spriden_first_name,
    spriden_entity_ind, spriden_activity_date
)
select
    spriden_pidm,
    spriden_id,
    'Renamed ' || spriden_pidm,
    spriden_first_name,
    'P',
    %(day)s
from former;
