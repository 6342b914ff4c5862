sources:
  - name: sap
    description: SAP ECC finance and controlling, from a database or a folder of exported tables.
    schema: raw_sap
    config:
      enabled: "{{ ('sap' in var('systems')) | as_bool }}"
      loaded_at_query: "{{ last_whole_load() }}"
      freshness: {error_after: {count: 36, period: hour}}
      meta:
        owner: Controller's office
    tables:
      - name: bkpf
        description: Document headers.
        config:
          meta:
            key: [belnr, gjahr, bukrs, mandt]
            indexes: [[gjahr], [awkey]]
            # Archiving removes old documents, a year or more at a time.
            shrink_limit: 0.5
        columns:
          - {name: mandt, data_type: text}
          - {name: bukrs, data_type: text}
          - {name: belnr, data_type: text}
          - {name: gjahr, data_type: text}
          - {name: blart, data_type: text}
          - {name: budat, data_type: text}
          - {name: monat, data_type: text}
          - {name: bstat, data_type: text}
          - {name: bktxt, data_type: text}
          - {name: awtyp, data_type: text}
          - {name: awkey, data_type: text}

      - name: bseg
        description: Document lines. Unless SAP runs on HANA, this must be an extracted copy.
        config:
          meta:
            key: [belnr, gjahr, bukrs, mandt, buzei]
            indexes: [[gjahr], [aufnr], [projk]]
            shrink_limit: 0.5
        columns:
          - {name: mandt, data_type: text}
          - {name: bukrs, data_type: text}
          - {name: belnr, data_type: text}
          - {name: gjahr, data_type: text}
          - {name: buzei, data_type: text}
          - {name: shkzg, data_type: text}
          - {name: dmbtr, data_type: numeric}
          - {name: hkont, data_type: text}
          - {name: kostl, data_type: text}
          - {name: aufnr, data_type: text}
          - {name: projk, data_type: text}
          - {name: sgtxt, data_type: text}
          - {name: koart, data_type: text}
          - {name: bschl, data_type: text}
          - {name: lifnr, data_type: text}
          - {name: ebeln, data_type: text}
          - {name: augdt, data_type: text}
          - {name: zfbdt, data_type: text}
          - {name: zbd1t, data_type: numeric}
          - {name: zbd2t, data_type: numeric}
          - {name: zbd3t, data_type: numeric}

      - name: faglflext
        description: The new general ledger's totals, signed, with a column for each period.
        config:
          meta:
            key: [ryear, rclnt, objnr00, objnr01, objnr02, objnr03, objnr04,
                  objnr05, objnr06, objnr07, objnr08, drcrk, rpmax]
        columns:
          - {name: rclnt, data_type: text}
          - {name: ryear, data_type: text}
          - {name: objnr00, data_type: integer}
          - {name: objnr01, data_type: integer}
          - {name: objnr02, data_type: integer}
          - {name: objnr03, data_type: integer}
          - {name: objnr04, data_type: integer}
          - {name: objnr05, data_type: integer}
          - {name: objnr06, data_type: integer}
          - {name: objnr07, data_type: integer}
          - {name: objnr08, data_type: integer}
          - {name: drcrk, data_type: text}
          - {name: rpmax, data_type: text}
          - {name: rldnr, data_type: text}
          - {name: rrcty, data_type: text}
          - {name: rvers, data_type: text}
          - {name: rbukrs, data_type: text}
          - {name: racct, data_type: text}
          - {name: rcntr, data_type: text}
          - {name: hslvt, data_type: numeric}
          - {name: hsl01, data_type: numeric}
          - {name: hsl02, data_type: numeric}
          - {name: hsl03, data_type: numeric}
          - {name: hsl04, data_type: numeric}
          - {name: hsl05, data_type: numeric}
          - {name: hsl06, data_type: numeric}
          - {name: hsl07, data_type: numeric}
          - {name: hsl08, data_type: numeric}
          - {name: hsl09, data_type: numeric}
          - {name: hsl10, data_type: numeric}
          - {name: hsl11, data_type: numeric}
          - {name: hsl12, data_type: numeric}
          - {name: hsl13, data_type: numeric}
          - {name: hsl14, data_type: numeric}
          - {name: hsl15, data_type: numeric}
          - {name: hsl16, data_type: numeric}

      - name: t001
        description: Company codes.
        config:
          meta:
            key: [mandt, bukrs]
        columns:
          - {name: mandt, data_type: text}
          - {name: bukrs, data_type: text}
          - {name: butxt, data_type: text}
          - {name: waers, data_type: text}
          - {name: ktopl, data_type: text}

      - name: ska1
        description: The accounts of each chart.
        config:
          meta:
            key: [mandt, ktopl, saknr]
        columns:
          - {name: mandt, data_type: text}
          - {name: ktopl, data_type: text}
          - {name: saknr, data_type: text}
          - {name: xbilk, data_type: text}

      - name: skat
        description: Accounts' names, in each language.
        config:
          meta:
            key: [mandt, ktopl, saknr, spras]
        columns:
          - {name: mandt, data_type: text}
          - {name: spras, data_type: text}
          - {name: ktopl, data_type: text}
          - {name: saknr, data_type: text}
          - {name: txt50, data_type: text}

      - name: csks
        description: Cost centres, each row valid from DATAB to DATBI, both included.
        config:
          meta:
            key: [mandt, kokrs, kostl, datbi]
        columns:
          - {name: mandt, data_type: text}
          - {name: kokrs, data_type: text}
          - {name: kostl, data_type: text}
          - {name: datbi, data_type: text}
          - {name: datab, data_type: text}
          - {name: bkzkp, data_type: text}

      - name: cskt
        description: Cost centres' names, with periods of their own.
        config:
          meta:
            key: [mandt, kokrs, kostl, spras, datbi]
        columns:
          - {name: mandt, data_type: text}
          - {name: spras, data_type: text}
          - {name: kokrs, data_type: text}
          - {name: kostl, data_type: text}
          - {name: datbi, data_type: text}
          - {name: ktext, data_type: text}
          - {name: ltext, data_type: text}

      - name: aufk
        description: Orders of every kind.
        config:
          meta:
            key: [mandt, aufnr]
        columns:
          - {name: mandt, data_type: text}
          - {name: aufnr, data_type: text}
          - {name: ktext, data_type: text}
          - {name: kokrs, data_type: text}
          - {name: kostv, data_type: text}
          - {name: astkz, data_type: text}
          - {name: phas3, data_type: text}
          - {name: loekz, data_type: text}

      - name: prps
        description: WBS elements.
        config:
          meta:
            key: [mandt, pspnr]
        columns:
          - {name: mandt, data_type: text}
          - {name: pspnr, data_type: text}
          - {name: posid, data_type: text}
          - {name: post1, data_type: text}
          - {name: pkokr, data_type: text}
          - {name: fkstl, data_type: text}
          - {name: xstat, data_type: text}
          - {name: loevm, data_type: text}

      - name: setheadert
        description: Sets' names, in each language.
        config:
          meta:
            key: [mandt, setclass, subclass, setname, langu]
        columns:
          - {name: mandt, data_type: text}
          - {name: setclass, data_type: text}
          - {name: subclass, data_type: text}
          - {name: setname, data_type: text}
          - {name: langu, data_type: text}
          - {name: descript, data_type: text}

      - name: setnode
        description: Each set's child sets.
        config:
          meta:
            key: [mandt, setclass, subclass, setname, lineid]
        columns:
          - {name: mandt, data_type: text}
          - {name: setclass, data_type: text}
          - {name: subclass, data_type: text}
          - {name: setname, data_type: text}
          - {name: lineid, data_type: text}
          - {name: subsetname, data_type: text}

      - name: setleaf
        description: The values and ranges that each set includes or excludes.
        config:
          meta:
            key: [mandt, setclass, subclass, setname, lineid]
        columns:
          - {name: mandt, data_type: text}
          - {name: setclass, data_type: text}
          - {name: subclass, data_type: text}
          - {name: setname, data_type: text}
          - {name: lineid, data_type: text}
          - {name: valsign, data_type: text}
          - {name: valoption, data_type: text}
          - {name: valfrom, data_type: text}
          - {name: valto, data_type: text}

      - name: tcurx
        description: The currencies that do not have two decimals. It has no client.
        config:
          meta:
            key: [currkey]
        columns:
          - {name: currkey, data_type: text}
          - {name: currdec, data_type: smallint}

      - name: tcurr
        description: Exchange rates. A negative one is an indirect quote.
        config:
          meta:
            key: [mandt, kurst, fcurr, tcurr, gdatu]
            subjects: [rates]
        columns:
          - {name: mandt, data_type: text}
          - {name: kurst, data_type: text}
          - {name: fcurr, data_type: text}
          - {name: tcurr, data_type: text}
          - {name: gdatu, data_type: text}
          - {name: ukurs, data_type: numeric}

      - name: tcurf
        description: The ratios that rates are quoted in, with dates of their own.
        config:
          meta:
            key: [mandt, kurst, fcurr, tcurr, gdatu]
            subjects: [rates, purchasing]
        columns:
          - {name: mandt, data_type: text}
          - {name: kurst, data_type: text}
          - {name: fcurr, data_type: text}
          - {name: tcurr, data_type: text}
          - {name: gdatu, data_type: text}
          - {name: ffact, data_type: numeric}
          - {name: tfact, data_type: numeric}
