"""What an amendment, change order or novation changes, and from when."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from reviewapp.documents.model import Span
from reviewapp.facts.contract.clauses import Clause, Outline
from reviewapp.facts.contract.dating import Calendar
from reviewapp.facts.contract.markers import ANNEX_LABELS
from reviewapp.facts.contract.parties import ContractParty
from reviewapp.facts.contract.reading import Contract
from reviewapp.facts.contract.rules import TermName
from reviewapp.facts.contract.statements import Statement
from reviewapp.facts.contract.values import full_date
from reviewapp.facts.contract.wording import says
from reviewapp.facts.mentions import clause_references_in
from reviewapp.facts.sources import Evidence, Source

_HEADING = re.compile(
    r"(?i)(?:(?:first|second|third|fourth|fifth) )?(?:amendment|addendum|change order|variation)"
    r"(?: (?:no\.?|number|#))? ?\d*"
)
_CHANGES = (
    r"\b(?:is|are|be|hereby) (?:hereby |further |each )?(?:amended|varied|modified|deleted|replaced"
    r"|restated|increased|reduced|decreased|extended|changed|revised|added|struck|substituted"
    r"|shortened|superseded|removed)\b|\bnow (?:covers|reads|provides|is|means)|(?:shall|to) read\b"
    r"|instead of|in lieu of|(?:agree to|hereby) (?:extend|amend|reduce|increase)"
)
_SAVES = (
    r"(?:except as|other|remaining) … (?:unchanged|full force|in effect)|amended as follows\W*$"
)
_REMOVES = r"deleted|replaced|restated|struck|superseded|removed|(?:shall|to) read\b"
_QUOTED = r"[\"“]([^\"”]+)[\"”]"
_SWAP = re.compile(
    rf"{_QUOTED}[^\"“]{{0,60}}?(?:replaced|changed|amended|substitut\w+|insert\w+)[^\"“]{{0,30}}{_QUOTED}"
)
_FROM_TO = re.compile(
    r"(?:creased|reduced|changed|shortened) (?:from (.+?) )?to (.+?)(?:[,;] |\.?$)"
)
_TAKES_EFFECT = (
    r"(?:effective|with effect|takes? effect|^\W*(?:\w+\W+)?from|beginning|commencing|starting"
    r"|effective date(?::| is| means))(?: (?:as|of|on|from|and|after|the))* $"
)
_SUBSTITUTES = r"in (?:the )?place of|novat|\bassigns\b|substituted for"
_OUTGOING = r"outgoing|assignor|transferor|retiring|original"
_INCOMING = r"incoming|assignee|transferee|\bnew\b|successor|substitute"


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    source: Source = field(repr=False)
    span: Span
    effective: date | None
    clause: Clause | None = None  # Of the contract that is amended.
    old: str = ""
    new: str = ""
    supersedes: bool = False  # Whether the clause's old wording is gone altogether.
    terms: tuple[TermName, ...] = ()

    @property
    def text(self) -> str:
        return self.span.of(self.source.text)

    @property
    def evidence(self) -> Evidence:
        return self.source.cite(self.span)

    def in_force(self, on: date | None) -> bool:
        return on is None or self.effective is None or self.effective <= on


@dataclass(frozen=True, slots=True)
class Substitution:
    outgoing: ContractParty
    incoming: ContractParty
    effective: date | None
    evidence: Evidence


@dataclass(frozen=True, slots=True, kw_only=True)
class Amendment:
    source: Source = field(repr=False)
    span: Span  # One file may hold several.
    title: str
    made_on: date | None
    effective: date | None
    changes: tuple[Change, ...]
    substitution: Substitution | None = None


def amendments_in(document: Contract, amended: Contract) -> Iterator[Amendment]:
    for statements in _instruments(document.statements):
        made_on = Calendar(statements).made_on
        general = [s for s in statements if not _is_change(s)]
        effective = next(filter(None, map(_effective, general)), made_on)
        yield Amendment(
            source=document.source,
            span=Span(statements[0].span.start, statements[-1].span.end),
            title=next((s.text for s in statements if _HEADING.fullmatch(s.text)), document.title),
            made_on=made_on,
            effective=effective,
            changes=tuple(_changes(document, statements, amended.outline, effective)),
            substitution=_substitution(document, statements, amended, effective),
        )


def _instruments(statements: Sequence[Statement]) -> list[list[Statement]]:
    instruments: list[list[Statement]] = []
    heading = ""
    for statement in statements:
        is_heading = _HEADING.fullmatch(statement.text) is not None
        if not instruments or (is_heading and heading not in ("", statement.text.lower())):
            instruments.append([])
        heading = statement.text.lower() if is_heading else heading
        instruments[-1].append(statement)
    return instruments


def _is_change(statement: Statement) -> bool:
    return says(statement.wording, _CHANGES) and not _is_saving(statement)


def _is_saving(statement: Statement) -> bool:
    return says(statement.wording, _SAVES) and not clause_references_in(statement.text)


def _effective(statement: Statement) -> date | None:
    starts = (m for m in statement.dates if says(statement.before(m.span), _TAKES_EFFECT))
    return next(filter(None, map(full_date, starts)), None)


def _changes(
    document: Contract, statements: list[Statement], outline: Outline, effective: date | None
) -> Iterator[Change]:
    changing = [s for s in statements if _is_change(s)]
    for statement in changing:
        span = _with_new_wording(document.source, statement, statements, changing)
        swap = _SWAP.search(statement.text) or _FROM_TO.search(statement.text)
        following = document.source.text[statement.span.end : span.end].strip()
        old, new = swap.groups("") if swap else ("", following or statement.text.partition(": ")[2])
        whole = not swap and not says(statement.wording, r"sentence|table|words?\b|phrase|\badd")
        terms = tuple(_terms_within(document, span))
        clauses: Sequence[Clause | None] = list(_clauses_named(statement, outline))
        for clause in clauses or [None]:
            yield Change(
                source=document.source,
                span=span,
                effective=_effective(statement) or effective,
                clause=clause,
                old=old,
                new=new,
                supersedes=whole and says(statement.wording, _REMOVES),
                terms=terms,
            )


def _terms_within(document: Contract, span: Span) -> Iterator[TermName]:
    """The day on which an amendment starts is not the contract's, so a start is never one."""
    for name, found in document.terms.items():
        if name is not TermName.START and any(span.overlaps(term.span) for term in found):
            yield name


def _with_new_wording(
    source: Source, statement: Statement, statements: list[Statement], changing: list[Statement]
) -> Span:
    """After "to read as follows:", the new wording runs to the amendment's next item."""
    if ":" not in statement.text:
        return statement.span
    end = statement.span.end
    for following in statements[statements.index(statement) + 1 :]:
        next_item = r"^(?:\d\d?|second|third|fourth|fifth|sixth)\.(?: |$)|^in witness|/s/"
        is_first = end == statement.span.end and statement.text.endswith(":")
        stops = following in changing and not following.span.overlaps(statement.span)
        is_item = says(following.span.of(source.text).lower(), next_item) and not is_first
        if stops or is_item or _is_saving(following):
            break
        end = following.span.end
    return Span(statement.span.start, end)


def _clauses_named(statement: Statement, outline: Outline) -> Iterator[Clause]:
    """Those named before any new wording, which may itself refer to others."""
    references = clause_references_in(statement.text.partition(": ")[0])
    annexes = [reference for reference in references if reference.label in ANNEX_LABELS]
    numbered = [reference for reference in references if reference not in annexes]
    for reference in numbered or annexes:
        inside = (a for a in annexes if 0 < a.span.start - reference.span.end <= len(" of the "))
        annex = next((f"{a.label} {a.number}" for a in inside), "")
        if clause := outline.find(reference.number, reference.label, annex):
            yield clause


def _substitution(
    document: Contract, statements: list[Statement], amended: Contract, effective: date | None
) -> Substitution | None:
    operative = next(
        (s for s in statements if says(s.wording, _SUBSTITUTES) and len(s.text) > 60), None
    )
    outgoing = [p for p in document.parties if says(p.defined_as.lower(), _OUTGOING)]
    incoming = [p for p in document.parties if says(p.defined_as.lower(), _INCOMING)]
    if operative and not (outgoing and incoming):
        incoming = [party for party in document.parties if not amended.party(party.name)]
        replaced = re.split(r"place of|substituted for", operative.wording)[1:]
        outgoing = [
            party
            for party in amended.parties
            if any(_names(words[:60], party) for words in replaced)
        ]
    if not (operative and outgoing and incoming):
        return None
    evidence = document.source.cite(operative.span)
    return Substitution(outgoing[0], incoming[0], _effective(operative) or effective, evidence)


def _names(wording: str, party: ContractParty) -> bool:
    return party.stem in wording or (party.defined_as != "" and party.defined_as.lower() in wording)
