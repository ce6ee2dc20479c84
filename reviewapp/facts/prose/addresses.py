"""Street and e-mail addresses, in a form that two spellings of one address share."""

import re
from dataclasses import dataclass

from reviewapp.documents.model import Span
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.vocabulary import words

_DIRECTION = r"(?:[NSEW]{1,2}\.?|(?:North|South|East|West)(?:east|west)?)"
_STREET = re.compile(
    r"(?<![\w$£€.,/#-])(?<!Suite )(?<!Unit )(?<!Room )(?<!Floor )(?<!Section )(?<!Level )"
    rf"(?P<number>\d{{1,5}}[A-Za-z]?),? (?:{_DIRECTION} )?"
    r"(?P<name>[A-Z][A-Za-z'’]+|\d+(?:st|nd|rd|th))\.?(?: [A-Z][\w'’]*\.?){1,3}"
    r"|(?:P\.? ?O\.? )?(?P<box>Box) (?P<box_number>\d+)"
)
_ROAD = words(
    "street|st|road|rd|avenue|ave|drive|dr|lane|ln|way|boulevard|blvd|court|ct|place|plaza|square",
    "parkway|pkwy|highway|hwy|expressway|terrace|row|loop|circle|crescent|close|quay|wharf|box",
    "park|trail|pike|walk|gardens|yard|hill|gate|buildings|house",
)
_TOWN = re.compile(r",? [A-Z][^;]{2,50}(?:\d{4}|\d[A-Z]{2}|[A-Z]\d)\b")
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


@dataclass(frozen=True, slots=True)
class Address:
    passage: Passage
    span: Span
    key: str

    def __str__(self) -> str:
        return self.passage.wording(self.span).rstrip(".")


def streets_in(passage: Passage) -> list[Address]:
    """Each known by its number and the first word of its name."""
    found: list[Address] = []
    for match in _STREET.finditer(passage.text):
        span = Span(*match.span()).shifted(passage.span.start)
        taken = [each.span for each in passage.dates] + [each.span for each in passage.periods]
        if not any(map(span.overlaps, taken)) and _is_street(passage, span):
            key = " ".join(filter(None, match.groups())).lower()
            found.append(Address(passage, span, key))
    return found


def _is_street(passage: Passage, span: Span) -> bool:
    """A numbered heading has the same shape, but no word for a road and no town after it."""
    return bool(_ROAD.search(passage.wording(span)) or _TOWN.match(passage.after(span)))


def emails_in(passage: Passage) -> list[Address]:
    return [Address(passage, s, passage.wording(s).lower()) for s in passage.find_all(_EMAIL)]
