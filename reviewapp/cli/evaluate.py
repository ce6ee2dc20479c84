"""`coldread evaluate`: run saved matters, and compare with the run before."""

import argparse
import hashlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

from reviewapp.cli.common import (
    BadInput,
    Exit,
    LocalFiles,
    add_cap_option,
    add_engine_option,
    add_json_option,
    chosen_engine,
    print_json,
    today,
    user_cache,
)
from reviewapp.cli.review import review
from reviewapp.evaluation.matter import BadMatter, SavedLetter, SavedMatter, matters_in
from reviewapp.evaluation.scoring import Mark, Score, Totals, changes, score, totals
from reviewapp.review.request import ReviewRequest, SourceRef


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="a saved matter, or a folder of them")
    parser.add_argument("--only", default="", metavar="TEXT", help="letters with this in the name")
    add_cap_option(parser)
    add_engine_option(parser)
    add_json_option(parser)


def run(options: argparse.Namespace) -> Exit:
    scores = list(_scores(options))
    previous = _swap_with_previous(scores, options)
    differences = list(changes(previous, scores))
    before = totals(previous) if previous else None
    if options.json:
        print_json(
            {
                "letters": scores,
                "totals": totals(scores),
                "previous": before,
                "changes": differences,
            }
        )
    else:
        print(*_lines(scores, before, differences), sep="\n")
    all_right = all(each.mark in (Mark.CAUGHT, Mark.PASSED) for each in scores)
    return Exit.OK if all_right else Exit.FAULT_FOUND


def _scores(options: argparse.Namespace) -> Iterator[Score]:
    try:
        matters = matters_in(options.folder.resolve())
    except BadMatter as error:
        raise BadInput(str(error)) from error
    for folder, matter in matters.items():
        for letter in matter.letters:
            if options.only in (name := f"{folder.name}/{letter.file}"):
                files, started = LocalFiles(), time.perf_counter()
                report = review(
                    _request(folder, matter, letter, files, options), files, options.cap
                )
                yield score(name, letter, report, time.perf_counter() - started)


def _request(
    folder: Path,
    matter: SavedMatter,
    letter: SavedLetter,
    files: LocalFiles,
    options: argparse.Namespace,
) -> ReviewRequest:
    sources = files.add_all(folder.glob("sources"))
    # Under a neutral name, since a name such as "clean" would give a model the answer.
    given = files.add(folder / "letters" / letter.file)
    return ReviewRequest(
        letter=replace(given, name=f"letter-under-review{Path(letter.file).suffix}"),
        sources=tuple(SourceRef(file, internal=file.name in matter.internal) for file in sources),
        drafts=tuple(files.add_all(folder / "drafts" / name for name in letter.drafts)),
        requested_on=today(),
        send_date=letter.send_date,
        engine=chosen_engine(options),
    )


def _swap_with_previous(scores: list[Score], options: argparse.Namespace) -> list[Score]:
    """The last run of the same letters on the same engine. It is kept out of their folder."""
    run = f"{options.folder.resolve()} {options.only} {chosen_engine(options)}"
    name, cache = hashlib.sha256(run.encode()).hexdigest(), user_cache()
    stored = cache.get(name, "evaluation")
    cache.put(name, "evaluation", msgspec.json.encode(scores))
    try:
        return msgspec.json.decode(stored or b"[]", type=list[Score])
    except msgspec.DecodeError:
        return []


def _lines(scores: Sequence[Score], before: Totals | None, differences: list[str]) -> Iterator[str]:
    for each in scores:
        if each.mark in (Mark.MISSED, Mark.FALSE_ALARM):
            yield f"{each.mark}: {each.letter} is {each.expected}, and got {each.verdict}"
    yield f"This run: {_summary(totals(scores))}"
    if before:
        yield f"Previous: {_summary(before)}"
        yield from differences or ["No letter's result changed."]


def _summary(run: Totals) -> str:
    cost = "cost unknown" if run.cost is None else f"${run.cost:.2f}"
    return (
        f"{run.caught}/{run.errors} errors caught, "
        f"{run.false_alarms}/{run.clean_letters} false alarms, "
        f"{run.verdicts_right}/{run.letters} verdicts right, {cost}, {run.seconds} s"
    )
