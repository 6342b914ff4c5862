-- Writes into Banner what the plan has for these days.
insert into saturn.ssbsect
select
    term_code,
    crn,
    subject,
    course_number,
    case when is_cancelled then 'C' else 'A' end,
    case when stage = 2 and mod(place, 5) = 0 then 'Special topics' end,
    seats
from simulator.section
inner join simulator.term using (term_code)
where opens_on between %(first_day)s and %(last_day)s;

-- A row is added only for a change of major, so most students stay "new".
insert into saturn.sgbstdn
select
    pidm,
    student_term.term_code,
    'AS',
    level,
    case when terms_done > 0 then 'C' when kind = 'transfer' then 'T' else 'N' end,
    residency,
    degree,
    code,
    code,
    admission.term_code
from simulator.student_term
inner join simulator.student using (pidm)
inner join simulator.discipline using (place)
inner join simulator.term as admission on admission.term_number = first_term
where
    registers_on between %(first_day)s and %(last_day)s
    and (terms_done = 0 or (terms_done = 2 and first_place <> later_place));

insert into saturn.sfrstcr
select
    term_code,
    pidm,
    crn,
    case when fate = 'waits' then 'WL' when mod(pidm, 3) = 0 then 'RE' else 'RW' end,
    added_on + time '09:30',
    added_on + time '09:30',
    hours,
    null,
    added_on
from simulator.registration
where added_on between %(first_day)s and %(last_day)s;

-- The hours stay on the row, and the activity date is not touched.
update saturn.sfrstcr
set
    sfrstcr_rsts_code = case fate when 'dropped' then 'DD' else 'WC' end,
    sfrstcr_rsts_date = left_on + time '14:00'
from simulator.registration
where
    (sfrstcr_term_code, sfrstcr_pidm, sfrstcr_crn) = (term_code, pidm, crn)
    and fate <> 'deleted'
    and left_on between %(first_day)s and %(last_day)s;

delete from saturn.sfrstcr
using simulator.registration
where
    (sfrstcr_term_code, sfrstcr_pidm, sfrstcr_crn) = (term_code, pidm, crn)
    and fate = 'deleted'
    and left_on between %(first_day)s and %(last_day)s;

update saturn.sfrstcr set sfrstcr_grde_code = grade
from simulator.registration
where
    (sfrstcr_term_code, sfrstcr_pidm, sfrstcr_crn) = (term_code, pidm, crn)
    and grade is not null
    and graded_on between %(first_day)s and %(last_day)s;

-- Banner keeps a running count, and does not recount.
update saturn.ssbsect set ssbsect_enrl = ssbsect_enrl + change
from (
    select term_code, crn, sum(step) as change
    from simulator.registration
    cross join lateral (values (added_on, 1), (left_on, -1)) as steps (day, step)
    where fate <> 'waits' and day between %(first_day)s and %(last_day)s
    group by term_code, crn
) as changes
where (ssbsect_term_code, ssbsect_crn) = (term_code, crn);

-- A degree is sought from the first day, with the date that is hoped for.
insert into saturn.shrdgmr
select pidm, 1, degree, 'SO', level, code, starts_on + 1360, null
from simulator.student_term
inner join simulator.student using (pidm)
inner join simulator.discipline using (place)
where
    terms_done = 0
    and kind <> 'visitor'
    and registers_on between %(first_day)s and %(last_day)s;

update saturn.shrdgmr
set
    shrdgmr_degs_code = 'AW',
    shrdgmr_majr_code_1 = code,
    shrdgmr_grad_date = awarded_on,
    shrdgmr_term_code_grad = term_code
from simulator.graduation
inner join simulator.discipline using (place)
where shrdgmr_pidm = pidm and awarded_on between %(first_day)s and %(last_day)s;
