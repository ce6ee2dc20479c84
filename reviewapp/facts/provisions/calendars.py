"""Public holidays where the contract is governed, for counting business days."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import date
from functools import cache

from reviewapp.facts.contract import TermName, agreement_of
from reviewapp.facts.sources import CaseFile, derived

_COUNTRIES = {
    "US": "United States", "GB": "United Kingdom", "AU": "Australia", "CA": "Canada",
    "IE": "Ireland", "NZ": "New Zealand", "SG": "Singapore", "ZA": "South Africa", "IN": "India",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Holidays:
    """Empty where the law is unknown. The calendar is slow to load, so it waits to be asked."""

    law: str

    def __contains__(self, day: object) -> bool:
        return day in _calendar(self.law)


@derived
def holidays_in(case: CaseFile) -> Holidays:
    agreement = agreement_of(case)
    law = agreement.term(TermName.GOVERNING_LAW) if agreement else None
    return Holidays(law.shown or "" if law else "")


@cache
def _calendar(law: str) -> Container[date]:
    if not law:
        return ()
    import holidays

    for code, country in _COUNTRIES.items():
        national = holidays.country_holidays(code)
        regions = [region for name, region in national.subdivisions_aliases.items() if name in law]
        if regions or country == law:
            # Contracts in the United States go by the federal holidays, not a state's own.
            return (
                holidays.country_holidays(code, regions[0])
                if regions and code != "US"
                else national
            )
    return ()
