"""The names that the sources use, and when two names are of one body."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from reviewapp.facts.mentions import PartyName, mentions_of, name_stem
from reviewapp.facts.sources import CaseFile, Evidence, Kind, Source, derived

LEAST_LIKENESS = 0.85
SHORTEST_FAMILY_NAME = 4

_FORM_WORDS = frozenset({"co", "company", "corp", "corporation", "inc", "llc", "ltd", "limited"})
_SHORT_FOR = {
    "intl": "international", "assn": "association", "bros": "brothers", "mfg": "manufacturing",
    "svcs": "services", "mgmt": "management", "natl": "national", "saint": "st",
}  # fmt: skip
_COMMON_FIRST_WORDS = frozenset({
    "american", "british", "central", "city", "east", "first", "general", "global", "great",
    "international", "national", "north", "northern", "pacific", "royal", "south", "southern",
    "united", "west", "western",
})  # fmt: skip
_AUTHORITY = (Kind.CONTRACT, Kind.AMENDMENT, Kind.INVOICE)


@dataclass(frozen=True, slots=True)
class Named:
    source: Source
    party: PartyName

    @property
    def evidence(self) -> Evidence:
        return self.source.cite(self.party.span)


@derived
def names_in_sources(case: CaseFile) -> tuple[Named, ...]:
    """Each spelling once, from a contract if one has it other than in capitals."""
    ranked = sorted(case.sources, key=lambda s: (*_AUTHORITY, s.kind).index(s.kind))
    first: dict[tuple[str, str], Named] = {}
    for source in ranked:
        for party in mentions_of(source).parties:
            key = (party.stem, party.form)
            if key not in first or (first[key].party.name.isupper() and not party.name.isupper()):
                first[key] = Named(source, party)
    return tuple(first.values())


def words_of(name: str) -> list[str]:
    words = (_SHORT_FOR.get(word, word) for word in name_stem(name).split())
    return [word for word in words if word not in _FORM_WORDS]


def is_written_in(name: str, text: str) -> bool:
    """Whether a text has the name, whatever its legal form, case or line breaks."""
    return f" {' '.join(words_of(name))} " in f" {' '.join(words_of(text))} "


def is_same_name(first: str, second: str) -> bool:
    """A capitalised word before a name is often taken for part of it, so only the ends count."""
    shorter, longer = sorted((words_of(first), words_of(second)), key=len)
    return bool(shorter) and longer[-len(shorter) :] == shorter


def may_trade_as(first: str, second: str) -> bool:
    """Whether one is the other cut short, as a trading name is."""
    shorter, longer = sorted((words_of(first), words_of(second)), key=len)
    return bool(shorter) and longer[: len(shorter)] == shorter


def kinship(first: str, second: str) -> float:
    """Above zero for a misspelling, or for two companies that seem to be of one group."""
    ours, theirs = words_of(first), words_of(second)
    if not ours or not theirs:
        return 0
    likeness = SequenceMatcher(None, " ".join(ours), " ".join(theirs)).ratio()
    is_distinctive = len(ours[0]) >= SHORTEST_FAMILY_NAME and ours[0] not in _COMMON_FIRST_WORDS
    of_one_group = ours[0] == theirs[0] and (is_distinctive or ours[:2] == theirs[:2])
    return likeness if of_one_group or likeness >= LEAST_LIKENESS else 0
