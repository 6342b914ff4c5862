-- Changes that leave no stamp: a reworded line, and a parked document that goes.
update bseg set sgtxt = sgtxt || ' (checked)'
where (mandt, gjahr, belnr, buzei) = (
    select mandt, gjahr, belnr, buzei from bseg
    where mandt = '100' and koart = 'K' and sgtxt !~ 'checked'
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
