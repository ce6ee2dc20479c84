"""Every figure of a document, in its tables and in its prose."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from reviewapp.documents.model import Span
from reviewapp.facts.account.figures import Figure, Measure
from reviewapp.facts.account.grids import grids_in
from reviewapp.facts.mentions import (
    mentions_of,
    number_from_words,
    parse_number,
    sentence_at,
    within,
)
from reviewapp.facts.mentions.numbers import IN_FIGURES, IN_WORDS
from reviewapp.facts.mentions.scanning import Mention, ending_at, without_overlaps
from reviewapp.facts.sources import Kind, Source, derived

LONGEST_LEAD = 120  # Characters before a figure that may still be about it.
LONGEST_TAIL = 60

# Two capitalised words after a number make it a street's.
_UNIT = r"(?: ?[x×@](?= )|[ -](?!(?-i:[A-Z][a-z]+ [A-Z]))(?P<unit>[A-Za-z]+)\b)"
_COUNT_IN_FIGURES = re.compile(
    rf"(?=\d)(?<![\w.,:/#§(\[-])(?!(?:19|20)\d\d\b)(?P<figures>{IN_FIGURES}){_UNIT}"
    rf"|(?<=[x×(] )(?P<factor>{IN_FIGURES})|(?<=\()(?P<repeated>{IN_FIGURES})\)? (?P<of>[a-z]+)"
)
_COUNT_IN_WORDS = re.compile(rf"(?P<words>{IN_WORDS}){_UNIT}", re.IGNORECASE)
# A number after one of these is a name, as is one after a capitalised word within a sentence.
_LABEL = re.compile(
    r"(?:\b(?i:item|rule|suite|unit|room|floor|form|line|page|box|lot|note|no\.|number)"
    r"|[a-z,] [A-Z]\w*) \Z"
)
_END_OF_CLAUSE = re.compile(r"[;,:\t]| (?:and|but|so|which|while|plus|less) ")


@derived
def figures_in(source: Source) -> tuple[Figure, ...]:
    """In the order of the text. An attachment's figures belong to the attachment."""
    in_cells = [f for grid in grids_in(source) for row in grid.rows for f in row.figures.values()]
    attached = [
        Span(part.offset, part.offset + len(part.document.text))
        for part in source.document.attachments
    ]
    taken = {offset for figure in in_cells for offset in range(*figure.span)}
    in_prose = without_overlaps(
        figure
        for figure in (*_sums(source), *_percentages(source), *_counts(source))
        if taken.isdisjoint(range(*figure.span))
        and not any(part.covers(figure.span) for part in attached)
    )
    return without_overlaps([*in_cells, *_with_words(in_prose)])


def figure_at(source: Source, span: Span) -> Figure | None:
    """The first figure inside a span, give or take a currency sign."""
    around = within(figures_in(source), Span(span.start - 8, span.end + 8))
    return next((figure for figure in around if figure.span.overlaps(span)), None)


def _passage(source: Source, span: Span) -> Span:
    return sentence_at(mentions_of(source).sentences, span.start)


def _sums(source: Source) -> Iterator[Figure]:
    for money in mentions_of(source).money:
        yield Figure(
            source=source,
            span=money.span,
            passage=_passage(source, money.span),
            measure=Measure.MONEY,
            value=abs(money.amount),
            negative=money.amount < 0,
            precision=money.precision,
            currency=money.currency,
            in_words=money.in_words,
        )


def _percentages(source: Source) -> Iterator[Figure]:
    for rate in mentions_of(source).rates:
        yield Figure(
            source=source,
            span=rate.span,
            passage=_passage(source, rate.span),
            measure=Measure.PERCENT,
            value=rate.percent,
            precision=_last_place(rate.percent),
            in_words=not source.text[rate.span.start].isdigit(),
            unit=rate.per or "",
        )


def _counts(source: Source) -> Iterator[Figure]:
    mentions = mentions_of(source)
    named: list[Mention] = [
        *mentions.dates,
        *mentions.clause_references,
        *mentions.document_references,
        *mentions.money,
        *mentions.rates,
    ]
    taken = {offset for found in named for offset in range(*found.span)}
    for period in mentions.periods:
        count = Decimal(period.period.count)
        yield _count(source, period.span, count, period.period.unit)
        taken.update(range(*period.span))
    # A contract spells out few counts that a letter could misstate, and is slow to search for them.
    spelled = () if source.kind is Kind.CONTRACT else _COUNT_IN_WORDS.finditer(source.text)
    for match in (*_COUNT_IN_FIGURES.finditer(source.text), *spelled):
        parts = match.groupdict()
        name = next(name for name in ("figures", "factor", "repeated", "words") if parts.get(name))
        span = Span(*match.span(name))
        value = number_from_words(match[name]) if name == "words" else parse_number(match[name])
        if value and span.start not in taken and not ending_at(_LABEL, source.text, span.start, 20):
            yield _count(source, span, Decimal(value), parts["unit"] or parts.get("of") or "")


def _count(source: Source, span: Span, value: Decimal, unit: str) -> Figure:
    return Figure(
        source=source,
        span=span,
        passage=_passage(source, span),
        measure=Measure.COUNT,
        value=value,
        precision=_last_place(value),
        in_words=not source.text[span.start].isdigit(),
        unit=unit.lower().removesuffix("s"),
    )


def _last_place(value: Decimal) -> Decimal:
    return Decimal(1).scaleb(min(int(value.as_tuple().exponent), 0))


def _with_words(figures: tuple[Figure, ...]) -> Iterator[Figure]:
    """Give each figure the words of its sentence that stand between it and others of its kind."""
    for figure in figures:
        text = figure.source.text
        alike = [
            other.span
            for other in within(figures, figure.passage)
            if other.measure is figure.measure and other.value != figure.value
        ]
        start = max(
            (span.end for span in alike if span < figure.span), default=figure.passage.start
        )
        end = min((span.start for span in alike if span > figure.span), default=figure.passage.end)
        lead = text[max(start, figure.span.start - LONGEST_LEAD) : figure.span.start]
        tail = text[figure.span.end : min(end, figure.span.end + LONGEST_TAIL)]
        yield replace(figure, lead=lead, tail=_END_OF_CLAUSE.split(tail, maxsplit=1)[0])
