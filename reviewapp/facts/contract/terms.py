"""The terms that decide a dispute, found by their wording wherever they stand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from reviewapp.documents.model import Span
from reviewapp.facts.contract.clauses import Clause
from reviewapp.facts.contract.cues import RULES
from reviewapp.facts.contract.dating import Calendar
from reviewapp.facts.contract.outline import outline_of
from reviewapp.facts.contract.rules import HEADING_BONUS, THRESHOLD, Rule, TermName
from reviewapp.facts.contract.statements import Statement, StemIndex
from reviewapp.facts.contract.values import DayOfYear, Value, notice_period, value_of
from reviewapp.facts.contract.wording import says
from reviewapp.facts.mentions import (
    Money,
    Period,
    Rate,
    money_in,
    parse_date,
    parse_money,
    parse_period,
    rates_in,
)
from reviewapp.facts.sources import Correction, Evidence, Source

MOST_PASSAGES = 5
VALUE_BONUS = 1
ANNEX_PENALTY = 2  # An annex is often the form of some other agreement.

_AS_LONG_AGAIN = (
    r"\b(?:like|equal|similar|identical|equivalent) (?:term|period|length|duration)"
    r"|same (?:length|duration|period)|(?:terms?|periods?) (?:\w+ )?equal (?:in \w+ )?to the"
)


@dataclass(frozen=True, slots=True)
class Term:
    name: TermName
    source: Source = field(repr=False)
    statement: Statement
    value: Value | None = None
    corrected_by: str = ""

    @property
    def span(self) -> Span:
        return self.statement.span

    @property
    def quote(self) -> str:
        return self.span.of(self.source.text)

    @property
    def evidence(self) -> Evidence | None:
        """None only for a person's value where no passage was found."""
        return self.source.cite(self.span) if self.quote else None

    @property
    def period(self) -> Period | None:
        return self.value if isinstance(self.value, Period) else None

    @property
    def day(self) -> date | None:
        return self.value if isinstance(self.value, date) else None

    @property
    def shown(self) -> str | None:
        """The value for JSON, in ISO 8601 where that has a form for it."""
        match self.value:
            case Period():
                return self.value.iso
            case date():
                return self.value.isoformat()
            case DayOfYear(month, day):
                return f"--{month:02}-{day:02}"
            case Money():
                return f"{self.value.amount:.2f}"
            case Rate():
                return f"{self.value.percent.normalize():f}%"
            case _:
                return self.value


Terms = dict[TermName, tuple[Term, ...]]


def terms_in(source: Source, statements: Sequence[Statement], calendar: Calendar) -> Terms:
    """The passages for each term, best first, with the user's corrections in place."""
    sentences = [statement for statement in statements if not statement.is_heading]
    index = StemIndex(sentences)
    terms = {}
    for name, rule in RULES.items():
        scored = _scored(name, source, index.holding(rule.stems), calendar)
        terms[name] = _distinct([term for _, term in sorted(scored, key=lambda pair: -pair[0])])
    terms[TermName.START] = _starts(terms, source, calendar)
    terms[TermName.RENEWAL] = tuple(_measured(term, terms) for term in terms[TermName.RENEWAL])
    terms[TermName.RENEWAL_NOTICE] = _notices(terms, sentences)
    return {name: _corrected(name, source, found) for name, found in terms.items()}


def parse_value(name: TermName, written: str) -> Value | None:
    """A value as a person types it, or None where it is not of a kind that the term can have."""
    if name is TermName.GOVERNING_LAW:
        return written.strip() or None
    if name is TermName.START:
        return parse_date(written)
    if name in (TermName.EXIT_FEE, TermName.LIABILITY_CAP, TermName.HOLDOVER):
        figures: list[Rate | Money] = [*rates_in(written), *money_in(written)]
        return figures[0] if figures else parse_money(written)
    takes_date = name in (TermName.TERM, TermName.EXTENSION, TermName.RENEWAL_NOTICE)
    return parse_period(written) or (parse_date(written) if takes_date else None)


def _scored(
    name: TermName, source: Source, statements: Sequence[Statement], calendar: Calendar
) -> Iterator[tuple[int, Term]]:
    rule = RULES[name]
    for statement in statements:
        score = rule.score(statement)
        if score < THRESHOLD - HEADING_BONUS:
            continue
        clause = outline_of(source).at(statement.span.start)
        score += HEADING_BONUS * _is_headed(statement, clause, rule)
        if score < THRESHOLD:
            continue
        is_start = name is TermName.START
        value = calendar.start_in(statement) if is_start else value_of(name, statement)
        score += VALUE_BONUS * (value is not None)
        score -= ANNEX_PENALTY * bool(clause and clause.lineage[-1].is_annex)
        yield score, Term(name, source, statement, value)


def _is_headed(statement: Statement, clause: Clause | None, rule: Rule) -> bool:
    title = next((above.title for above in clause.lineage if above.title), "") if clause else ""
    return says(f"{title} {statement.heading}".lower(), rule.heading)


def _starts(terms: Terms, source: Source, calendar: Calendar) -> tuple[Term, ...]:
    """The start that the first term counts from comes first; the contract's own date is last."""
    starts = list(terms[TermName.START])
    for length in terms[TermName.TERM][:1]:
        day = calendar.start_in(length.statement)
        if day or says(length.statement.wording, "BEGIN"):
            starts.insert(0, Term(TermName.START, source, length.statement, day))
    if not starts and calendar.made:
        starts.append(Term(TermName.START, source, calendar.made, calendar.made_on))
    return _distinct(starts)


def _distinct(ranked: list[Term]) -> tuple[Term, ...]:
    kept: list[Term] = []
    for term in ranked:
        if not any(term.span.overlaps(better.span) for better in kept):
            kept.append(term)
    return tuple(kept[:MOST_PASSAGES])


def _measured(renewal: Term, terms: Terms) -> Term:
    """A renewal "for a like period" is as long as the first term."""
    if renewal.value or not says(renewal.statement.wording, _AS_LONG_AGAIN):
        return renewal
    return replace(renewal, value=next((t.period for t in terms[TermName.TERM][:1]), None))


def _notices(terms: Terms, statements: Sequence[Statement]) -> tuple[Term, ...]:
    """An automatic renewal, or the sentence after it, may give its notice without naming it."""
    found = terms[TermName.RENEWAL_NOTICE]
    renewal = next(iter(terms[TermName.RENEWAL]), None)
    if not renewal or any(notice.value for notice in found):
        return found
    if not says(renewal.statement.wording, r"BY_ITSELF|FAILING|ROLLING"):
        return found
    following = next((s for s in statements if s.span.start >= renewal.span.end), None)
    nearby = [renewal.statement]
    if following and says(following.wording, r"terminat|cancel|such notice|expir|renew"):
        is_beside = "\n" not in renewal.source.text[renewal.span.end : following.span.start]
        nearby += [following] if is_beside and not says(following.wording, r"^.{0,80}FAULT") else []
    for statement in nearby:
        if period := notice_period(statement):
            notice = Term(TermName.RENEWAL_NOTICE, renewal.source, statement, period)
            return _distinct([notice, *found])
    return found


def _corrected(name: TermName, source: Source, found: tuple[Term, ...]) -> tuple[Term, ...]:
    """The latest correction stands. An empty one says that the contract has no such term."""
    corrections: list[Correction] = [c for c in source.corrections if c.field == f"terms.{name}"]
    if not corrections:
        return found
    latest = corrections[-1]
    if not latest.value.strip():
        return ()
    best = found[0] if found else Term(name, source, Statement(Span(0, 0), ""))
    value = parse_value(name, latest.value) or latest.value
    return (replace(best, value=value, corrected_by=latest.author), *found[1:])
