"""What was understood from a file and its attachments, for a person to check."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from reviewapp.documents.model import Document
from reviewapp.documents.places import place_of
from reviewapp.facts.kinds import sources_of
from reviewapp.facts.mentions import format_date, parse_period
from reviewapp.facts.sources import Correction, Kind
from reviewapp.facts.understanding import Understood, understand

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
ISO_PERIOD = re.compile(r"PT?\d+[A-Z]+")


@dataclass(frozen=True, slots=True)
class Value:
    read: Understood
    source: str  # The file's name, or its attachment's.
    place: str
    corrected_by: str

    @property
    def words(self) -> str:
        """Dates and periods as a person writes them. An invoice's number stays as it is."""
        value = self.read.value or ""
        if self.read.field.endswith((".number", ".credits", ".replaces")):
            return value
        if ISO_DATE.fullmatch(value):
            with suppress(ValueError):
                return format_date(date.fromisoformat(value))
        return str(parse_period(value) or value) if ISO_PERIOD.fullmatch(value) else value


def values_in(
    document: Document, kind: Kind | None, corrections: Sequence[Correction]
) -> list[Value]:
    # A term that was struck out is gone from the reading, so its author is taken from here.
    authors = {correction.field: correction.author for correction in corrections}
    return [
        Value(
            read,
            source.name,
            place_of(document, read.evidence.start) if read.evidence else "",
            authors.get(read.field, ""),
        )
        for source in sources_of(document, kind=kind, corrections=corrections)
        for read in understand(source)
    ]
