-- An employee of the grant's unit or of the one above it, if they have any.
update fimsmgr.frbgrnt
set frbgrnt_pi_pidm = (
    select pidm
    from simulator.person
    inner join simulator.unit on unit.orgn = frbgrnt_orgn_code_resp_office
    where is_employee
    order by
        person.orgn in (unit.orgn, unit.parent) desc,
        simulator.draw(frbgrnt_code, pidm, 1000000),
        pidm
    limit 1
)
where frbgrnt_pi_pidm is null;
