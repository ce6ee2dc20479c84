"""Looks for customers' names, contacts and invoice numbers in a draft."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reviewapp.batch.model import Receivable, Standing
from reviewapp.documents.model import Span
from reviewapp.facts.mentions import name_stem

_WEIGHTS = {"invoice": 3, "customer": 3, "contact": 1, "email": 1}
SHORTEST_DETAIL = 3


@dataclass(frozen=True, slots=True)
class Sighting:
    row: Receivable
    detail: str
    span: Span


class Directory:
    def __init__(self, rows: Sequence[Receivable]) -> None:
        self.rows = rows
        self._details: dict[tuple[str, ...], list[tuple[Receivable, str]]] = defaultdict(list)
        for row in rows:
            for detail in _WEIGHTS:
                if words := _words_of(row, detail):
                    self._details[words].append((row, detail))
        self._lengths = sorted({len(words) for words in self._details}, reverse=True)

    def sightings(self, text: str) -> Iterator[Sighting]:
        """The longest detail wins, so "Oak Lane Dental" is no sighting of a customer "Oak Lane"."""
        tokens, at = list(_tokens(text)), 0
        while at < len(tokens):
            runs = (tokens[at : at + length] for length in self._lengths)
            run = next((r for r in runs if tuple(word for word, _ in r) in self._details), [])
            span = Span(run[0][1].start, run[-1][1].end) if run else None
            if span and _is_a_name(text, span):
                for row, detail in self._details[tuple(word for word, _ in run)]:
                    yield Sighting(row, detail, span)
            at += len(run) or 1

    def rows_for(self, text: str) -> list[Receivable]:
        """The rows of the one customer that a draft is most plainly written to."""
        seen = list(self.sightings(text))
        weights: dict[str, int] = defaultdict(int)
        for customer, detail in dict.fromkeys((s.row.customer, s.detail) for s in seen):
            weights[customer] += _WEIGHTS[detail]
        if not weights:
            return []
        customer = max(weights, key=weights.__getitem__)
        own = [row for row in self.rows if row.customer == customer]
        named = {s.row.number for s in seen if s.detail == "invoice"}
        overdue = [row for row in own if row.standing in (Standing.OVERDUE, Standing.HELD)]
        return [row for row in own if row.number in named] or overdue or own


def _words_of(row: Receivable, detail: str) -> tuple[str, ...]:
    written: str = getattr(row, detail)
    words = tuple(
        word for word, _ in _tokens(name_stem(written) if detail == "customer" else written)
    )
    is_first_name = detail == "contact" and len(words) < 2
    return () if is_first_name or len("".join(words)) < SHORTEST_DETAIL else words


def _tokens(text: str) -> Iterator[tuple[str, Span]]:
    for word in re.finditer(r"&|\w+(?:['’.]\w+)*", text):
        yield (
            "and" if word[0] == "&" else re.sub("['’.]", "", word[0]).casefold(),
            Span(*word.span()),
        )


def _is_a_name(text: str, span: Span) -> bool:
    """Not an ordinary word that a customer is named after, nor a year or a sum's digits."""
    written = span.of(text)
    if written.isdigit():
        return bool(re.search(r"(?i)(?:invoice|inv|no|number|#)\W*\Z", text[: span.start][-12:]))
    return "@" in written or not written.islower()
