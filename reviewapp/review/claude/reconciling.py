"""Level 2: a third reader settles the extractors' differences from the source, or leaves them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from reviewapp.checks.model import Family, Finding, Severity
from reviewapp.facts.mentions import format_money, mentions_of
from reviewapp.facts.sources import CaseFile, Source
from reviewapp.jobs.asking import ask
from reviewapp.jobs.model import Delivery, Job, Tools
from reviewapp.llm.config import Engine
from reviewapp.llm.personas import shipped_persona
from reviewapp.llm.prompt import Prompt, briefing, enclose, numbered
from reviewapp.review.artifacts import Extraction, Figure, Opinion, Raised, Sum, Tally
from reviewapp.review.claude.bundles import bundles
from reviewapp.review.claude.extracting import figure_in
from reviewapp.review.claude.shapes import Settlement, Settlements
from reviewapp.review.wording import counted


@dataclass(frozen=True, slots=True)
class _Difference:
    first: Figure | None
    second: Figure | None

    @property
    def figure(self) -> Figure:
        return next(figure for figure in (self.first, self.second) if figure)

    def __str__(self) -> str:
        first, second = (f.amount if f else "no such row" for f in (self.first, self.second))
        place = self.figure.evidence
        return f"{place.file}, at “{place.quote}”: one read {first}, the other {second}."


def reconcile(
    job: Job,
    tools: Tools,
    case: CaseFile,
    twins: tuple[Extraction, Extraction],
    keep_back: Decimal,
) -> Delivery:
    differences = list(_differences(*twins))
    settled = _settle(job, tools, case, differences, keep_back) if differences else {}
    left_open = [str(difference) for difference in differences if difference not in settled]
    doubtful = {d.figure.evidence.file for d in differences if d not in settled}
    raised = (
        _misfooting(job.reviewer, tally, tally.total, case)
        for tally in _settled_tallies(twins[0], settled)
        if tally.total and not tally.balances and tally.total.evidence.file not in doubtful
    )
    note = (
        f"{counted(len(differences), 'difference')}, {len(settled)} settled from the source."
        if differences
        else "The two readings agree, so no third was needed."
    )
    shortfall = f"The source does not settle these: {' '.join(left_open)}" if left_open else None
    return Delivery(Opinion(raised=tuple(raised)), shortfall, (note,))


def _differences(first: Extraction, second: Extraction) -> Iterator[_Difference]:
    """Figures are paired by their place on the page."""
    unpaired = second.figures
    for figure in first.figures:
        same_place = [other for other in unpaired if other.evidence.overlaps(figure.evidence)]
        twin = min(same_place, key=lambda other: other.amount != figure.amount, default=None)
        if twin:
            unpaired.remove(twin)
        if twin is None or twin.amount != figure.amount:
            yield _Difference(figure, twin)
    yield from (_Difference(None, figure) for figure in unpaired)


def _settle(
    job: Job, tools: Tools, case: CaseFile, differences: Sequence[_Difference], keep_back: Decimal
) -> dict[_Difference, Figure | None]:
    """What is printed at each settled place, which may be no row at all."""
    persona = shipped_persona(job.reviewer)
    files = {difference.figure.evidence.file for difference in differences}
    sources = {source.name: source for source in case.uploads if source.name in files}
    listed = enclose("differences", numbered(map(str, differences)), tag="list")
    task = f"{briefing(persona)}\n\n## The differences\n\n{listed}"
    by_number, settled = dict(enumerate(differences, 1)), {}
    for bundle in bundles(list(sources.values()), tools):
        prompt = Prompt(sources=bundle, task=task, model=persona.model)
        for answer in ask(job, tools, prompt, Settlements, keep_back=keep_back).settlements:
            if answer.settled and (difference := by_number.get(answer.difference)):
                printed = _printed(answer, difference, sources[difference.figure.evidence.file])
                if printed or not answer.printed:
                    settled[difference] = printed
    return settled


def _printed(answer: Settlement, difference: _Difference, source: Source) -> Figure | None:
    figure = figure_in(source, answer.printed[0]) if answer.printed else None
    return figure and replace(figure, evidence=difference.figure.evidence)


def _settled_tallies(
    first: Extraction, settled: dict[_Difference, Figure | None]
) -> Iterator[Tally]:
    corrected = {d.first: figure for d, figure in settled.items() if d.first}
    # A row that only the second reader saw belongs to no tally of the first, so none can be judged.
    unplaced = {figure.evidence.file for d, figure in settled.items() if figure and not d.first}
    for tally in first.tallies:
        if tally.total and tally.rows and tally.total.evidence.file not in unplaced:
            rows = tuple(filter(None, (corrected.get(row, row) for row in tally.rows)))
            yield Tally(tally.label, rows, corrected.get(tally.total, tally.total))


def _misfooting(reviewer: str, tally: Tally, total: Figure, case: CaseFile) -> Raised:
    copied = [
        money.span for money in mentions_of(case.letter).money if money.amount == total.amount
    ]
    finding = Finding(
        kind=Family.SOURCE_ARITHMETIC,
        severity=Severity.BLOCKER if copied else Severity.MINOR,
        span=copied[0] if copied else None,
        summary=(
            f"{total.evidence.file} does not add up: its rows come to {format_money(tally.sum)}, "
            f"and it prints {format_money(total.amount)}."
        ),
        fix="Find out which figure is right before relying on it.",
        evidence=(total.evidence,),
    )
    rows = Sum("Its rows", " + ".join(str(row.amount) for row in tally.rows), str(tally.sum))
    return Raised(finding=finding, reviewer=reviewer, engine=Engine.CLAUDE, sums=(rows,))
