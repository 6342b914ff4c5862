-- SAP's tables, with the columns that matter here. SAP has no nulls.
create table bkpf (
    mandt varchar(3) not null default '100',
    bukrs varchar(4) not null default '1000',
    belnr varchar(10) not null default ' ',
    gjahr varchar(4) not null default ' ',
    blart varchar(2) not null default ' ',
    budat varchar(8) not null default ' ',
    monat varchar(2) not null default ' ',
    bstat varchar(1) not null default ' ',
    bktxt varchar(25) not null default ' ',
    awtyp varchar(5) not null default ' ',
    awkey varchar(20) not null default ' ',
    primary key (mandt, bukrs, belnr, gjahr)
);

create table bseg (
    mandt varchar(3) not null default '100',
    bukrs varchar(4) not null default '1000',
    belnr varchar(10) not null default ' ',
    gjahr varchar(4) not null default ' ',
    buzei varchar(3) not null default ' ',
    shkzg varchar(1) not null default ' ',
    dmbtr numeric(13, 2) not null default 0,
    hkont varchar(10) not null default ' ',
    kostl varchar(10) not null default ' ',
    aufnr varchar(12) not null default ' ',
    projk varchar(8) not null default '00000000',
    sgtxt varchar(50) not null default ' ',
    koart varchar(1) not null default 'S',
    bschl varchar(2) not null default ' ',
    lifnr varchar(10) not null default ' ',
    ebeln varchar(10) not null default ' ',
    augdt varchar(8) not null default '00000000',
    zfbdt varchar(8) not null default '00000000',
    zbd1t numeric(3) not null default 0,
    zbd2t numeric(3) not null default 0,
    zbd3t numeric(3) not null default 0,
    primary key (mandt, bukrs, belnr, gjahr, buzei)
);

create table faglflext (
    rclnt varchar(3) not null default '100',
    ryear varchar(4) not null default ' ',
    objnr00 integer not null default 0,
    objnr01 integer not null default 0,
    objnr02 integer not null default 0,
    objnr03 integer not null default 0,
    objnr04 integer not null default 0,
    objnr05 integer not null default 0,
    objnr06 integer not null default 0,
    objnr07 integer not null default 0,
    objnr08 integer not null default 0,
    drcrk varchar(1) not null default ' ',
    rpmax varchar(3) not null default '016',
    rldnr varchar(2) not null default ' ',
    rrcty varchar(1) not null default ' ',
    rvers varchar(3) not null default '001',
    rbukrs varchar(4) not null default '1000',
    racct varchar(10) not null default ' ',
    rcntr varchar(10) not null default ' ',
    hslvt numeric(17, 2) not null default 0,
    hsl01 numeric(17, 2) not null default 0,
    hsl02 numeric(17, 2) not null default 0,
    hsl03 numeric(17, 2) not null default 0,
    hsl04 numeric(17, 2) not null default 0,
    hsl05 numeric(17, 2) not null default 0,
    hsl06 numeric(17, 2) not null default 0,
    hsl07 numeric(17, 2) not null default 0,
    hsl08 numeric(17, 2) not null default 0,
    hsl09 numeric(17, 2) not null default 0,
    hsl10 numeric(17, 2) not null default 0,
    hsl11 numeric(17, 2) not null default 0,
    hsl12 numeric(17, 2) not null default 0,
    hsl13 numeric(17, 2) not null default 0,
    hsl14 numeric(17, 2) not null default 0,
    hsl15 numeric(17, 2) not null default 0,
    hsl16 numeric(17, 2) not null default 0,
    primary key (
        rclnt, ryear, objnr00, objnr01, objnr02, objnr03, objnr04,
        objnr05, objnr06, objnr07, objnr08, drcrk, rpmax
    )
);

create table t001 (
    mandt varchar(3) not null default '100',
    bukrs varchar(4) not null default '1000',
    butxt varchar(25) not null default ' ',
    waers varchar(5) not null default ' ',
    ktopl varchar(4) not null default 'UNIV',
    primary key (mandt, bukrs)
);

create table ska1 (
    mandt varchar(3) not null default '100',
    ktopl varchar(4) not null default 'UNIV',
    saknr varchar(10) not null default ' ',
    xbilk varchar(1) not null default ' ',
    primary key (mandt, ktopl, saknr)
);

create table skat (
    mandt varchar(3) not null default '100',
    spras varchar(1) not null default 'E',
    ktopl varchar(4) not null default 'UNIV',
    saknr varchar(10) not null default ' ',
    txt50 varchar(50) not null default ' ',
    primary key (mandt, spras, ktopl, saknr)
);

create table csks (
    mandt varchar(3) not null default '100',
    kokrs varchar(4) not null default '1000',
    kostl varchar(10) not null default ' ',
    datbi varchar(8) not null default '99991231',
    datab varchar(8) not null default ' ',
    bkzkp varchar(1) not null default ' ',
    primary key (mandt, kokrs, kostl, datbi)
);

create table cskt (
    mandt varchar(3) not null default '100',
    spras varchar(1) not null default 'E',
    kokrs varchar(4) not null default '1000',
    kostl varchar(10) not null default ' ',
    datbi varchar(8) not null default '99991231',
    ktext varchar(40) not null default ' ',
    ltext varchar(40) not null default ' ',
    primary key (mandt, spras, kokrs, kostl, datbi)
);

create table aufk (
    mandt varchar(3) not null default '100',
    aufnr varchar(12) not null default ' ',
    ktext varchar(40) not null default ' ',
    kokrs varchar(4) not null default '1000',
    kostv varchar(10) not null default ' ',
    astkz varchar(1) not null default ' ',
    phas3 varchar(1) not null default ' ',
    loekz varchar(1) not null default ' ',
    primary key (mandt, aufnr)
);

create table prps (
    mandt varchar(3) not null default '100',
    pspnr varchar(8) not null default ' ',
    posid varchar(24) not null default ' ',
    post1 varchar(40) not null default ' ',
    pkokr varchar(4) not null default '1000',
    fkstl varchar(10) not null default ' ',
    xstat varchar(1) not null default ' ',
    loevm varchar(1) not null default ' ',
    primary key (mandt, pspnr)
);

create table setheadert (
    mandt varchar(3) not null default '100',
    setclass varchar(4) not null default '0101',
    subclass varchar(12) not null default '1000',
    setname varchar(24) not null default ' ',
    langu varchar(1) not null default 'E',
    descript varchar(40) not null default ' ',
    primary key (mandt, setclass, subclass, setname, langu)
);

create table setnode (
    mandt varchar(3) not null default '100',
    setclass varchar(4) not null default '0101',
    subclass varchar(12) not null default '1000',
    setname varchar(24) not null default ' ',
    lineid varchar(10) not null default ' ',
    subsetname varchar(24) not null default ' ',
    primary key (mandt, setclass, subclass, setname, lineid)
);

create table setleaf (
    mandt varchar(3) not null default '100',
    setclass varchar(4) not null default '0101',
    subclass varchar(12) not null default '1000',
    setname varchar(24) not null default ' ',
    lineid varchar(10) not null default ' ',
    valsign varchar(1) not null default 'I',
    valoption varchar(2) not null default ' ',
    valfrom varchar(24) not null default ' ',
    valto varchar(24) not null default ' ',
    primary key (mandt, setclass, subclass, setname, lineid)
);

create table tcurx (
    currkey varchar(5) not null default ' ',
    currdec smallint not null default 0,
    primary key (currkey)
);

create table tcurr (
    mandt varchar(3) not null default '100',
    kurst varchar(4) not null default 'M',
    fcurr varchar(5) not null default ' ',
    tcurr varchar(5) not null default ' ',
    gdatu varchar(8) not null default ' ',
    ukurs numeric(9, 5) not null default 0,
    primary key (mandt, kurst, fcurr, tcurr, gdatu)
);

create table tcurf (
    mandt varchar(3) not null default '100',
    kurst varchar(4) not null default 'M',
    fcurr varchar(5) not null default ' ',
    tcurr varchar(5) not null default ' ',
    gdatu varchar(8) not null default ' ',
    ffact numeric(9) not null default 0,
    tfact numeric(9) not null default 0,
    primary key (mandt, kurst, fcurr, tcurr, gdatu)
);

create table ekko (
    mandt varchar(3) not null default '100',
    ebeln varchar(10) not null default ' ',
    bukrs varchar(4) not null default '1000',
    bstyp varchar(1) not null default 'F',
    bsart varchar(4) not null default 'NB',
    lifnr varchar(10) not null default ' ',
    ekgrp varchar(3) not null default '001',
    waers varchar(5) not null default 'EUR',
    wkurs numeric(9, 5) not null default 1,
    bedat varchar(8) not null default ' ',
    loekz varchar(1) not null default ' ',
    memory varchar(1) not null default ' ',
    frgrl varchar(1) not null default ' ',
    primary key (mandt, ebeln)
);

create table ekpo (
    mandt varchar(3) not null default '100',
    ebeln varchar(10) not null default ' ',
    ebelp varchar(5) not null default '00010',
    txz01 varchar(40) not null default ' ',
    matkl varchar(9) not null default ' ',
    netwr numeric(13, 2) not null default 0,
    loekz varchar(1) not null default ' ',
    erekz varchar(1) not null default ' ',
    retpo varchar(1) not null default ' ',
    primary key (mandt, ebeln, ebelp)
);

create table ekkn (
    mandt varchar(3) not null default '100',
    ebeln varchar(10) not null default ' ',
    ebelp varchar(5) not null default '00010',
    zekkn varchar(2) not null default '01',
    menge numeric(13, 3) not null default 1,
    sakto varchar(10) not null default ' ',
    kostl varchar(10) not null default ' ',
    aufnr varchar(12) not null default ' ',
    ps_psp_pnr varchar(8) not null default '00000000',
    loekz varchar(1) not null default ' ',
    primary key (mandt, ebeln, ebelp, zekkn)
);

create table ekbe (
    mandt varchar(3) not null default '100',
    ebeln varchar(10) not null default ' ',
    ebelp varchar(5) not null default '00010',
    zekkn varchar(2) not null default '01',
    vgabe varchar(1) not null default ' ',
    gjahr varchar(4) not null default ' ',
    belnr varchar(10) not null default ' ',
    buzei varchar(4) not null default '0001',
    budat varchar(8) not null default ' ',
    dmbtr numeric(13, 2) not null default 0,
    shkzg varchar(1) not null default 'S',
    primary key (mandt, ebeln, ebelp, zekkn, vgabe, gjahr, belnr, buzei)
);

create table lfa1 (
    mandt varchar(3) not null default '100',
    lifnr varchar(10) not null default ' ',
    name1 varchar(35) not null default ' ',
    stkzn varchar(1) not null default ' ',
    pernr varchar(8) not null default '00000000',
    loevm varchar(1) not null default ' ',
    sperr varchar(1) not null default ' ',
    primary key (mandt, lifnr)
);
