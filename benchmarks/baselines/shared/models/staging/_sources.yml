sources:
  - name: banner
    schema: raw_banner
    tables:
      - name: fgbtrnd
      - name: fgbtrnh
      - name: fgbgenl
      - name: fgbopal
      - name: ftvfsyr
      - name: ftvorgn
      - name: ftvfund
      - name: ftvftyp
      - name: ftvacct
      - name: ftvatyp
      - name: ftvprog
