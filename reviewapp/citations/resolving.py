"""Which source each cited work is. A doubtful match is no match: it would raise false alarms."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from reviewapp.citations.links import links_in
from reviewapp.citations.marks import works_cited
from reviewapp.citations.works import Work
from reviewapp.documents.quotes import locate
from reviewapp.facts.sources import CaseFile, Source, derived

FRONT = 900  # Characters in which a document gives its title, author and date.
SHORTEST_TITLE = 3  # Words.
LEAST_SHARE = 0.7
MOST_NAMED = 8

NOT_CHECKABLE = "Citations not checkable: no source URLs"

_CERTAIN, _BY_TITLE = 3.0, 1.0
_WORD = re.compile(r"[^\W_]{2,}")
_UNTELLING = frozenset({
    "the", "of", "and", "in", "on", "to", "for", "by", "from", "at", "an", "see", "et", "al", "pp",
    "vol", "no", "mail", "email", "letter", "dated", "available", "accessed", "retrieved",
})  # fmt: skip
_SEGMENT = re.compile(r"[\"“][^\"“”]+[\"”]|[^,.;:()\"“”]+")


@derived
def resolutions(case: CaseFile) -> dict[Work, Source | None]:
    works = works_cited(case.letter)
    scores = {(work, source): _match(work, source) for work in works for source in case.sources}
    resolved: dict[Work, Source | None] = {}
    for work in works:
        ranked = sorted(case.sources, key=lambda source: -scores[work, source])
        best, runner_up = [*(scores[work, source] for source in ranked), 0, 0][:2]
        # A likeness in words alone does not take a source that another work matches better.
        is_taken = 0 < best <= _BY_TITLE and any(scores[other, ranked[0]] > best for other in works)
        is_clear = best > runner_up or best > _BY_TITLE
        resolved[work] = ranked[0] if is_clear and not is_taken else None
    return resolved


def citation_gaps(case: CaseFile, *, fetch: bool) -> Iterator[str]:
    """What keeps the draft from `ready`: citations that lead to nothing."""
    resolved = resolutions(case)
    lost = [work for work, source in resolved.items() if source is None]
    if lost and len(lost) == len(resolved):
        if not any(work.url for work in lost):
            yield f"{NOT_CHECKABLE}, and none of the works cited is among the sources."
        else:
            yield f"{NOT_CHECKABLE} {'could be' if fetch else 'were'} opened."
    yield from (_why_lost(work, fetch) for work in lost[:MOST_NAMED])
    if lost[MOST_NAMED:]:
        yield f"These lead to nothing too: {', '.join(work.name for work in lost[MOST_NAMED:])}."


def _why_lost(work: Work, fetch: bool) -> str:
    if work.url:
        cause = "could not be opened" if fetch else "was not opened, since fetching is off"
        cited = work.url if work.name == work.url else f"{work.name}, {work.url},"
        return f"The citation {cited} {cause}. Add a copy of the page as a source."
    if not work.description:
        return f"The citation {work.name} leads to nothing: the draft lists no such work."
    return f"The work cited as {work.name} is not among the sources. Add it, or give its URL."


def _match(work: Work, source: Source) -> float:
    if work.url and work.url == source.name:
        return _CERTAIN + 1
    if _is_named(work, source):
        return _CERTAIN
    description = re.sub(r"\S+://\S+", "", work.description)
    front = f"{PurePath(source.name).stem}\n{source.text[:FRONT]}"
    wanted, found = _words(description), _words(front)
    if len(wanted) < 2:
        return 0
    share = len(wanted & found) / len(wanted)
    title = max(_SEGMENT.findall(description), key=_title_length)
    if len(_words(title)) >= SHORTEST_TITLE and locate(title, front):
        return _BY_TITLE + share
    has_title = len(_words(title) & found) >= LEAST_SHARE * len(_words(title))
    return share if share >= LEAST_SHARE and has_title else 0


def _is_named(work: Work, source: Source) -> bool:
    """By its file name, or as a saved copy that prints the address it came from."""
    if re.search(
        rf"(?<![\w-]){re.escape(source.name)}(?![\w/?-])", f"{work.description} {work.url}"
    ):
        return not work.url or not source.name.startswith("index.")
    edges = (source.text[:FRONT], source.text.rpartition("\n")[2])
    lines = (line for edge in edges for line in edge.split("\n") if len(line.split()) <= 4)
    return any(link.url == work.url for line in lines for link in links_in(line))


def _title_length(segment: str) -> tuple[bool, int]:
    return segment[0] in '"“', len(_words(segment))


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold())) - _UNTELLING
