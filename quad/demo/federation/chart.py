"""Changes to the campus's chart of accounts, and members' lines that use it."""

import random
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from quad.demo.database import transaction
from quad.demo.university import CHART

Line = tuple[str, date, str, str, str, Decimal, str]

NEW_DEPARTMENT = """
    insert into fimsmgr.ftvorgn (
        ftvorgn_orgn_code, ftvorgn_title, ftvorgn_orgn_code_pred, ftvorgn_eff_date,
        ftvorgn_activity_date
    )
    values (%(orgn)s, %(title)s, %(parent)s, '2000-01-01', now())
"""
RENAMED_ACCOUNT = """
    update fimsmgr.ftvacct set ftvacct_title = %(title)s where ftvacct_acct_code = %(acct)s
"""
ACCOUNTS = """
    select distinct ftvacct_acct_code, ftvatyp_internal_atyp_code = '50'
    from fimsmgr.ftvacct inner join fimsmgr.ftvatyp on ftvatyp_atyp_code = ftvacct_atyp_code
    where ftvatyp_internal_atyp_code in ('50', '70') order by 1
"""
UNITS = "select orgn from simulator.unit where kind = %(kind)s order by 1"


def coded(own: str) -> str:
    """As the warehouse shows it."""
    return f"{CHART}-{own}"


@dataclass(frozen=True)
class Chart:
    erp_url: str

    def units(self, kind: str) -> list[str]:
        with transaction(self.erp_url) as erp:
            return [orgn for (orgn,) in erp.query(UNITS, kind=kind)]

    def accounts(self) -> dict[str, str]:
        """Each with its measure."""
        with transaction(self.erp_url) as erp:
            found = erp.query(ACCOUNTS)
        return {acct: "revenue" if is_revenue else "expense" for acct, is_revenue in found}

    def today(self) -> date:
        with transaction(self.erp_url) as erp:
            return erp.state().today

    def add_department(self, orgn: str, title: str, school: str) -> None:
        with transaction(self.erp_url) as erp:
            erp.query(NEW_DEPARTMENT, orgn=orgn, title=title, parent=school)

    def revise_department(
        self, orgn: str, effective: date, *, school: str | None = None, title: str | None = None
    ) -> None:
        with transaction(self.erp_url) as erp:
            change = {"orgn": orgn, "effective": effective, "parent": school, "title": title}
            erp.run("university/revise_organisation", **change)

    def rename_account(self, acct: str, title: str) -> None:
        with transaction(self.erp_url) as erp:
            erp.query(RENAMED_ACCOUNT, acct=acct, title=title)

    def lines(self, draw: random.Random, count: int, departments: list[str]) -> list[Line]:
        """Over the past year."""
        today, accounts = self.today(), self.accounts()
        return [
            (
                f"{draw.getrandbits(48):012x}",
                today - timedelta(days=draw.randrange(365)),
                coded(draw.choice(departments)),
                coded(acct),
                accounts[acct],
                Decimal(draw.randrange(100, 500_000)) / 100,
                "USD",
            )
            for acct in draw.choices(list(accounts), k=count)
        ]
