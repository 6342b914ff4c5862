create table simulator.student as
select
    pidm,
    kind,
    2 * simulator.draw('cohort', pidm, %(cohorts)s)::integer as first_term,
    terms,
    kind <> 'visitor' and (kind = 'graduate' or terms > 4) as graduates,
    case kind when 'graduate' then 'GR' else 'UG' end as level,
    case kind when 'graduate' then 'MS' when 'visitor' then 'NDS' else 'BS' end
        as degree,
    simulator.draw_from('residency', pidm, '{R,R,R,N}') as residency,
    place as first_place,
    -- One in five takes another major from their second fall.
    case
        when simulator.draw('changes major', pidm, 5) > 0 then place
        else mod(place + 7, (select count(*)::integer from simulator.discipline))
    end as later_place
from simulator.person
inner join simulator.discipline
    on discipline.orgn = case
        -- An employee's own unit may teach nothing.
        when is_employee then '210100' else person.orgn
    end
cross join lateral (
    select case
        when chance < 12 then 'graduate'
        when chance < 20 then 'transfer'
        when chance < 26 then 'part-time'
        when chance < 28 then 'visitor'
        else 'freshman'
    end as kind
    from simulator.draw('kind of student', pidm, 100) as chance
) as kinds
cross join lateral (
    select case kind
        when 'graduate' then 4
        when 'visitor' then 1
        else simulator.draw_from(
            'terms', pidm, '{1,2,2,4,4,7,8,8,8,8,8,8,8,8,9,10,10,12,14}'
        )::integer
    end as terms
) as lengths
where is_student;

create table simulator.student_term as
select
    pidm,
    term.*,
    term_number - first_term as terms_done,
    case when term_number - first_term < 2 then first_place else later_place end
        as place,
    opens_on + simulator.draw(
        'registers', pidm * 100::bigint + term_number, starts_on - opens_on + 5
    )::integer as registers_on
from simulator.student
inner join simulator.term
    on term_number between first_term and first_term + terms - 1;

-- The first choice is in the major. The fifth is the one that is often undone.
create table simulator.registration as
select
    pidm,
    section.term_number,
    section.term_code,
    section.crn,
    section.orgn,
    section.hours,
    registers_on as added_on,
    fate,
    case
        when fate in ('dropped', 'deleted')
            then registers_on + 1 + simulator.draw('undone', id, 9)::integer
        when fate = 'withdrawn'
            then starts_on + 20 + simulator.draw('withdraws', id, 70)::integer
    end as left_on,
    case when fate = 'stays'
        then simulator.draw_from('grade', id, '{A,A,A,A-,B+,B,B,B,C,C,D,F}')
    end as grade,
    ends_on + 4 as graded_on
from simulator.student_term
inner join simulator.student using (pidm)
cross join generate_series(
    1, case kind when 'part-time' then 2 when 'graduate' then 3 else 5 end
) as choice
cross join lateral (
    select (pidm * 100::bigint + term_number) * 10 + choice as id
) as ids
cross join lateral (
    select case
        when choice = 5 then simulator.draw_from(
            'fifth', id, '{stays,stays,stays,dropped,deleted,waits}'
        )
        when simulator.draw('gives up', id, 40) = 0 then 'withdrawn'
        else 'stays'
    end as fate
) as fates
inner join simulator.section
    on
        section.term_number = student_term.term_number
        and section.stage = 1 + simulator.draw('stage', id, 3)
        and section.place = mod(
            student_term.place + (choice - 1) * 5
            + simulator.draw('elective', id, least(choice, 5)),
            (select count(*) from simulator.discipline)
        );

create table simulator.graduation as
select pidm, term_code, place, ends_on + 10 as awarded_on
from simulator.student_term
inner join simulator.student using (pidm)
where graduates and terms_done = terms - 1;

-- The registrations that count today.
create view simulator.seat as
select registration.*
from simulator.registration, simulator.state
where
    added_on <= today and fate <> 'waits' and coalesce(left_on > today, true);

-- First-time, full-time students who seek a bachelor's degree.
create view simulator.entrant as
select student.*, term.term_code, term.starts_on, discipline.orgn
from simulator.student
inner join simulator.term on term_number = first_term
inner join simulator.discipline on place = first_place
where
    kind in ('freshman', 'part-time')
    and (pidm, first_term) in (
        select pidm, term_number from simulator.seat
        group by 1, 2 having sum(hours) >= 12
    );

create view simulator.last_registration as
select max(sfrstcr_add_date)::date as day from saturn.sfrstcr;

analyze simulator.student, simulator.student_term, simulator.registration;
