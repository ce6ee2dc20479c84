"""`coldread ledger STATEMENT...`: every transaction, balanced to the cent or held with a cause."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from reviewapp.cli.common import (
    BadInput,
    Exit,
    LocalFiles,
    NoResult,
    add_cap_option,
    add_engine_option,
    add_json_option,
    chosen_engine,
    print_json,
    print_progress,
    user_cache,
    write_file,
)
from reviewapp.facts.mentions import format_money
from reviewapp.jobs.model import FINAL, Tools
from reviewapp.jobs.pool import run_to_end
from reviewapp.ledger.export import as_csv, as_xlsx
from reviewapp.ledger.method import StatementsToLedger
from reviewapp.ledger.model import Ledger, LedgerRequest, Standing, Statement
from reviewapp.ledger.published import as_json, headline
from reviewapp.llm.meter import MemoryMeter

EXITS = {
    Standing.BALANCED: Exit.OK,
    Standing.DOES_NOT_BALANCE: Exit.FAULT_FOUND,
    Standing.INCOMPLETE: Exit.INCOMPLETE,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("statements", type=Path, nargs="+", metavar="STATEMENT", help="a file, or a folder of them")
    add("--csv", type=Path, metavar="FILE", help="write the transactions here")
    add("--xlsx", type=Path, metavar="FILE", help="write them here, with months and differences")
    add_cap_option(parser)
    add_engine_option(parser)
    add_json_option(parser)


def run(options: argparse.Namespace) -> Exit:
    exports = {
        path: write for path, write in ((options.csv, as_csv), (options.xlsx, as_xlsx)) if path
    }
    for path in exports:
        _check_destination(path, options.statements)
    ledger = _ledger(options)
    for path, write in exports.items():
        write_file(path, write(ledger))
    if options.json:
        print_json(as_json(ledger))
    else:
        print(*_summary(ledger), sep="\n")
    return EXITS[ledger.standing]


def _check_destination(path: Path, statements: list[Path]) -> None:
    """Before the run, which may be long and may cost money."""
    if not path.parent.is_dir():
        raise BadInput(f"{path}: there is no such folder. Make it, or choose another.")
    if path.resolve() in (statement.resolve() for statement in statements):
        raise BadInput(f"{path}: that is one of the statements. Choose another name.")


def _ledger(options: argparse.Namespace) -> Ledger:
    files = LocalFiles()
    request = LedgerRequest(tuple(files.add_all(options.statements)), chosen_engine(options))
    if not request.files:
        raise BadInput(f"{options.statements[0]}: the folder is empty. Give one with statements.")
    tools = Tools(open_file=files.open, readings=user_cache(), meter=MemoryMeter(options.cap))
    results = run_to_end(StatementsToLedger(request), tools, print_progress)
    ledger = results.artifact(FINAL, Ledger)
    if ledger is None:
        raise NoResult(f"There is no ledger. {results.receipts[FINAL].reason}")
    if not ledger.statements:
        raise BadInput(ledger.unread[0])
    return ledger


def _summary(ledger: Ledger) -> Iterator[str]:
    yield f"{headline(ledger)}\n"
    for statement in ledger.statements:
        yield _line(statement)
        yield from (f"    {remark}" for remark in (*statement.causes, *statement.notes))
        for each in statement.differences:
            if each.blocks:
                yield f"    Open: one reading has {each.first}, and the other {each.second}."
    yield from (*(each.summary for each in ledger.breaks), *ledger.unread, *ledger.repeats)


def _line(statement: Statement) -> str:
    extract = statement.extract
    period = "{} to {}".format(*statement.dates) if statement.dates else "no dates"
    opening, closing = (
        format_money(balance.amount, extract.currency) if balance else "unknown"
        for balance in (extract.opening, extract.closing)
    )
    status = "HELD" if statement.held else "balanced"
    rows = len(extract.entries)
    return f"{status:8}  {statement.file}  {period}  {rows} rows  {opening} to {closing}"
