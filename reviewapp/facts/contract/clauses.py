"""A contract's numbered clauses, and finding the one that a reference means."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from reviewapp.documents.model import Span
from reviewapp.documents.numerals import numeral
from reviewapp.facts.contract.markers import ANNEX_LABELS, ROMAN, parts_of
from reviewapp.facts.sources import Evidence, Source, derived

FEWEST_CLAUSES = 3

_CROSS_REFERENCE = re.compile(r"\b([Ss]ection|[Cc]lause|[Pp]aragraph)s? (?:[A-Z]\.)?\(?\d")


@dataclass(eq=False, kw_only=True)
class Clause:
    source: Source = field(repr=False)
    number: str  # In full, as one would cite it: "15(B)".
    key: tuple[str, ...]  # The same for every spelling of the number.
    span: Span  # With its sub-clauses.
    label: str = ""  # The word that the contract puts before the number, in lower case.
    title: str = ""
    is_annex: bool = False
    parent: "Clause | None" = field(default=None, repr=False)
    children: list["Clause"] = field(default_factory=list, repr=False)

    @property
    def text(self) -> str:
        return self.span.of(self.source.text)

    @property
    def evidence(self) -> Evidence:
        return self.source.cite(self.span)

    @property
    def annex(self) -> str:
        """The name of the schedule or exhibit that it stands in, or "" in the contract's body."""
        root = self.lineage[-1]
        return root.name if root.is_annex and root is not self else ""

    @property
    def name(self) -> str:
        """For prose: "Section 4.2", "Schedule B", "paragraph 3 of Exhibit 1"."""
        if not self.number:
            return f"the {self.title.title().replace(' Of ', ' of ').replace(' And ', ' and ')}"
        if self.annex:
            return f"{self.label or 'paragraph'} {self.number} of {self.annex}"
        return f"{self.label.title() or _usual_label(self.source)} {self.number}"

    @property
    def lineage(self) -> list["Clause"]:
        """Itself, its parent, and so on up."""
        return [self, *self.parent.lineage] if self.parent else [self]

    def walk(self) -> Iterator["Clause"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def item(self, part: str) -> "Clause | None":
        """A sub-clause, even one that is only an "(a)" in the run of a sentence."""
        for child in self.children:
            if child.key[-1] == part:
                return child
        opening = self._bracketed(part, self.span.start + 1)
        if not opening:
            return None
        ends = (self._bracketed(following, opening.end()) for following in _successors(part))
        end = min((found.start() for found in ends if found), default=self.span.end)
        return Clause(
            source=self.source,
            number=self.number + opening[0],
            key=(*self.key, part),
            span=Span(opening.start(), end),
            label=self.label,
            parent=self,
        )

    def _bracketed(self, part: str, start: int) -> re.Match[str] | None:
        # A figure in brackets after a word repeats it, as in "two (2) years".
        before = r"(?<=[:;,.]\s)" if part.isdecimal() else r"(?<=\s)"
        pattern = re.compile(rf"{before}\({re.escape(part)}\)", re.IGNORECASE)
        return pattern.search(self.source.text, start, self.span.end)


@dataclass(frozen=True, slots=True)
class Outline:
    roots: tuple[Clause, ...]

    @property
    def clauses(self) -> list[Clause]:
        return [clause for root in self.roots for clause in root.walk()]

    @property
    def is_numbered(self) -> bool:
        """Whether enough was found for a missing number to mean anything."""
        return sum(not clause.is_annex for clause in self.clauses) >= FEWEST_CLAUSES

    def at(self, offset: int) -> Clause | None:
        """The deepest clause that holds a character."""
        found, level = None, list(self.roots)
        while holders := [c for c in level if c.span.start <= offset < c.span.end]:
            found, level = holders[0], holders[0].children
        return found

    def find(self, number: str, label: str = "", annex: str = "") -> Clause | None:
        """Look up "4.2(b)", or with `label="schedule"` a schedule, or with `annex` inside one."""
        parts, label = parts_of(number), label.lower()
        if label in ANNEX_LABELS:
            annexes = (root for root in self.roots if root.is_annex and root.label == label)
            return next((root for root in annexes if root.key in spellings(parts)), None)
        clauses = [clause for clause in self.clauses if not clause.is_annex]
        if annex:
            return _find([c for c in clauses if c.annex.lower() == annex.lower()], parts, label)
        in_body = _find([clause for clause in clauses if not clause.annex], parts, label)
        return in_body or _find([clause for clause in clauses if clause.annex], parts, label)


@derived
def _usual_label(source: Source) -> str:
    """What a contract calls its clauses when it refers to them."""
    used = Counter(_CROSS_REFERENCE.findall(source.text))
    return max(used, key=used.__getitem__, default="Section")


def spellings(parts: tuple[str, ...]) -> list[tuple[str, ...]]:
    """A number as written and, if it opens with a roman numeral, in figures."""
    if parts and parts[0] in ROMAN:
        return [parts, (str(ROMAN[parts[0]]), *parts[1:])]
    return [parts]


def _find(clauses: list[Clause], parts: tuple[str, ...], label: str) -> Clause | None:
    for length in range(len(parts), 0, -1):
        heads = spellings(parts[:length])
        # Sections may be numbered straight through the articles, so the label can decide.
        matches = [c for c in clauses if c.label == label != "" and parts_of(c.number) in heads]
        matches += [clause for head in heads for clause in clauses if clause.key == head]
        for clause in matches:
            if found := _descend(clause, parts[length:]):
                return found
    return None


def _descend(clause: Clause, parts: tuple[str, ...]) -> Clause | None:
    if not parts:
        return clause
    item = clause.item(parts[0])
    return _descend(item, parts[1:]) if item else None


def _successors(part: str) -> Iterator[str]:
    if part.isdecimal():
        yield str(int(part) + 1)
    if part in ROMAN:
        yield numeral(ROMAN[part] + 1, "lowerRoman")
    if len(part) == 1 and part.isalpha():
        yield chr(ord(part) + 1)
