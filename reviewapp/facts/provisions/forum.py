"""Where a contract sends its disputes."""

from dataclasses import dataclass

from reviewapp.facts.prose.vocabulary import gap, words
from reviewapp.facts.provisions.index import Provision, provisions_in_force
from reviewapp.facts.sources import CaseFile, derived

ARBITRATION = words(r"arbitra\w+")

_COURT = r"(?:suit|suing|court|litigat\w+|proceedings|action)"
_MUST_ARBITRATE = words(
    rf"(?:shall|will|must|agree to){gap(4)}"
    rf"(?:settled|resolved|submit\w*|decided|determined|refer\w*|go){gap(14)}arbitrat\w+",
    r"(?:subject to|by) (?:final and )?binding arbitration",
    rf"either party may{gap(14)}(?:submit|refer){gap(4)}to arbitration",
)
_DEBTS_EXCEPTED = words(
    rf"(?:except|other than|may){gap(14)}(?:collect\w*|unpaid|debts?|non-?payment)"
)
_MUST_MEDIATE = words(
    rf"mediat\w+.{{0,160}}(?:before|prior to|condition precedent).{{0,60}}{_COURT}",
    rf"(?:before|prior to|until).{{0,60}}{_COURT}.{{0,160}}mediat\w+",
)
_VENUE = words(
    r"(?<!non-)exclusive(?:ly)?.{0,160}courts?|courts?.{0,160}(?<!non-)exclusive(?:ly)?",
    rf"(?:must|shall|will|only){gap(3)}(?:brought|filed|heard|litigated)|brought only|venue",
)


@dataclass(frozen=True, slots=True)
class Forum:
    arbitration: Provision | None  # The clause that closes the courts.
    mediation: Provision | None  # The clause that puts mediation first.
    seats: tuple[Provision, ...]  # Those that may say where an arbitration is held.
    venues: tuple[Provision, ...]  # Those that may confine an action to certain courts.


@derived
def forum_of(case: CaseFile) -> Forum:
    provisions = provisions_in_force(case)
    seats = tuple(each for each in provisions if each.has(ARBITRATION))
    return Forum(
        arbitration=next(filter(_closes_courts, seats), None),
        mediation=next((each for each in provisions if each.has(_MUST_MEDIATE)), None),
        seats=seats,
        venues=tuple(each for each in provisions if each.has(_VENUE)),
    )


def _closes_courts(provision: Provision) -> bool:
    whole = provision.clause.text if provision.clause else provision.paragraph.text
    return provision.has(_MUST_ARBITRATE) and not _DEBTS_EXCEPTED.search(whole)
