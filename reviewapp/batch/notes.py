"""What one run of a batch leaves for the next, as text that the user can edit."""

import configparser
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date

from reviewapp.batch.model import BadBatch, Receivable
from reviewapp.facts.mentions import DateOrder

_HELP = {
    "settings": "currency = USD, and dates = day-first or month-first, where the sheet is unclear.",
    "columns": "Which heading holds what.",
    "corrections": "INVOICE COLUMN = VALUE replaces a cell, in every run until you remove it.",
    "held": "Rows that were held before.",
}
_DATE_ORDERS = {"day-first": DateOrder.DAY_FIRST, "month-first": DateOrder.MONTH_FIRST, "": None}

Section = dict[str, str]


@dataclass(frozen=True, slots=True)
class Notes:
    settings: Section = field(default_factory=dict)
    columns: Section = field(default_factory=dict)
    corrections: Section = field(default_factory=dict)
    held: Section = field(default_factory=dict)

    @property
    def date_order(self) -> DateOrder | None:
        return _DATE_ORDERS[self.settings.get("dates", "")]

    def after_run(self, columns: Section, held: Iterable[Receivable], as_of: date) -> "Notes":
        newly_held = {note_key(row.name): f"{as_of}: {row.reason}" for row in held}
        return replace(self, columns=columns, held=self.held | newly_held)

    def __str__(self) -> str:
        sections = (
            [f"[{name}]", f"# {help_}", *(f"{k} = {v}" for k, v in getattr(self, name).items())]
            for name, help_ in _HELP.items()
        )
        return "\n\n".join(map("\n".join, sections)) + "\n"


class _Parser(configparser.ConfigParser):
    def optionxform(self, optionstr: str) -> str:
        return note_key(optionstr)


def note_key(text: str) -> str:
    """Without the characters that mean something in the notes' own format."""
    return " ".join(text.replace("=", " ").split()).lstrip("#;[ ")


def parse_notes(text: str) -> Notes:
    parser = _Parser(delimiters="=", interpolation=None, strict=False)
    try:
        parser.read_string(text, source="the notes")
    except configparser.Error as error:
        cause = " ".join(str(error).split())
        raise BadBatch(f"{cause} Write each line as NAME = VALUE, under its [heading].") from error
    if unknown := set(parser.sections()) - set(_HELP):
        raise BadBatch(f"The notes have no part [{min(unknown)}]. Use {', '.join(_HELP)}.")
    notes = Notes(**{name: dict(parser[name]) for name in parser.sections()})
    if notes.settings.get("dates", "") not in _DATE_ORDERS:
        raise BadBatch("In the notes, set dates to day-first or month-first.")
    return notes
