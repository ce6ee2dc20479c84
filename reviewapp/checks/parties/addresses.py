"""A street in the inside address that the sources number differently."""

import re
from collections.abc import Iterator

from reviewapp.checks.model import Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.letter import address_block
from reviewapp.facts.sources import CaseFile

_STREET = re.compile(
    r"(?:^|(?<=, )|(?<=\t))(?P<number>\d{1,5}) (?P<place>[A-Z][a-z]+(?: [A-Z][a-z]+)+)",
    re.MULTILINE,
)


def street_addresses(case: CaseFile) -> Iterator[Finding]:
    for written in _STREET.finditer(case.letter.text, *address_block(case)):
        street = re.compile(rf"\b(\d{{1,5}}) {re.escape(written['place'])}\b", re.IGNORECASE)
        known = [
            (source, found) for source in case.sources for found in street.finditer(source.text)
        ]
        if known and all(found[1] != written["number"] for _, found in known):
            source, found = known[0]
            yield Finding(
                kind=Family.PARTY,
                severity=Severity.MAJOR,
                span=Span(*written.span()),
                summary=f"The letter has {written[0]}, but {source.name} has {found[0]}.",
                fix=f"Check the address, and change the number to {found[1]}.",
                evidence=(source.cite(Span(*found.span())),),
                edit=Edit(Span(*written.span("number")), found[1]),
            )
