-- Changes that leave no stamp: a clearing, a reworded line, and a parked
-- document that goes.
update bseg set augdt = simulator.dats(%(day)s), sgtxt = sgtxt || ' (paid)'
where (mandt, gjahr, belnr, buzei) = (
    select mandt, gjahr, belnr, buzei from bseg
    where mandt = '100' and hkont = '0000160000' and augdt = '00000000'
    order by gjahr desc, belnr
    limit 1
);

delete from bkpf
where (mandt, gjahr, belnr) = (
    select mandt, gjahr, belnr from bkpf
    where mandt = '100' and bstat = 'V'
    order by gjahr, belnr
    limit 1
);
