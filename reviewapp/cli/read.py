"""`coldread read FILE`: the text that reviewers get, and with --json what was understood."""

import argparse
import sys
from pathlib import Path

from reviewapp.cli.common import BadInput, Exit, LocalFiles, add_json_option, print_json, user_cache
from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.model import Document
from reviewapp.documents.reading import read
from reviewapp.facts.invoices import Invoice, Line, Stated, invoices_in
from reviewapp.facts.invoices.corrections import FIELDS
from reviewapp.facts.kinds import sources_of
from reviewapp.facts.sources import Kind, Source

Json = dict[str, object]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    add_json_option(parser)


def run(options: argparse.Namespace) -> Exit:
    document = _read(options.file)
    if options.json:
        print_json(_understood(document))
    else:
        sys.stdout.buffer.write(f"{document.text}\n".encode())
    for remark in (*document.warnings, *document.unread):
        print(f"{document.name}: {remark}", file=sys.stderr)
    return Exit.INCOMPLETE if document.unread else Exit.OK


def _read(path: Path) -> Document:
    files = LocalFiles()
    file = files.add(path)
    try:
        return read(files.open(file.sha256), file.name, cache=user_cache(), progress=_show_progress)
    except UnreadableDocument as error:
        raise BadInput(str(error)) from None


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"Reading scanned page {done} of {total}", file=sys.stderr)


def _understood(document: Document) -> Json:
    source, *attachments = sources_of(document)
    return {
        **_source(source),
        "text": document.text,
        "attachments": [_source(attachment) for attachment in attachments],
        "hidden": document.hidden,
        "warnings": document.warnings,
        "unread": document.unread,
    }


def _source(source: Source) -> Json:
    invoices = [_invoice(invoice) for invoice in invoices_in(source)]
    return {
        "file": source.name,
        "kind": source.kind,
        "invoice": invoices[0] if invoices else None,
        "invoices": invoices,
        "terms": _terms(source) if source.kind in (Kind.CONTRACT, Kind.AMENDMENT) else None,
    }


def _invoice(invoice: Invoice) -> Json:
    fields = {name: getattr(invoice, name) for name in FIELDS}
    values = {
        name: read.value if isinstance(read, Stated) else read for name, read in fields.items()
    }
    return {
        **values,
        "other_reading_of_date": invoice.date and invoice.date.alternative,
        "lines": [_line(line) for line in (*invoice.lines, *invoice.adjustments)],
    }


def _line(line: Line) -> Json:
    return {
        "description": line.description,
        "quantity": line.quantity,
        "unit_price": line.unit_price,
        "amount": line.amount.value,
    }


def _terms(source: Source) -> Json:
    from reviewapp.facts.contract import TermName, contract_in

    found = contract_in(source).terms
    return {
        name: [
            {"quote": term.quote, "page": term.evidence and term.evidence.page, "value": term.shown}
            for term in found.get(name, ())
        ]
        for name in TermName
    }
