"""`coldread job`: brief a delegated task, and verify what comes back."""

import argparse
import sys
from pathlib import Path

from reviewapp.cli.common import BadInput, Exit, LocalFiles, add_json_option, print_json
from reviewapp.delegation.method import Fingerprints, Verification
from reviewapp.delegation.spec import BadJobFile, brief, load_spec
from reviewapp.jobs.model import FINAL, Outcome, Tools
from reviewapp.jobs.pool import run_to_end

ENDINGS = {
    Outcome.VERIFIED: ("ARTIFACT VERIFIED", Exit.OK),
    Outcome.PARTIAL: ("ARTIFACT MISSING (partial)", Exit.INCOMPLETE),
    Outcome.MISSING: ("ARTIFACT MISSING", Exit.FAULT_FOUND),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    actions.add_parser("brief", help="print the worker's instructions").add_argument(
        "job", type=Path
    )
    verify = actions.add_parser("verify", help="check the worker's hand-back")
    verify.add_argument("job", type=Path)
    verify.add_argument("handback", nargs="?", default="-", help="a file; by default, the input")
    add_json_option(verify)


def run(options: argparse.Namespace) -> Exit:
    try:
        spec, folder = load_spec(options.job), options.job.resolve().parent
    except BadJobFile as error:
        raise BadInput(str(error)) from error
    if options.action == "brief":
        print(brief(spec, folder))
        return Exit.OK
    files = LocalFiles()
    verification = Verification(spec, folder, _handback(options.handback, files))
    results = run_to_end(verification, Tools(open_file=files.open))
    receipt, fingerprints = results.receipts[FINAL], results.artifact(FINAL, Fingerprints) or {}
    heading, status = ENDINGS[receipt.outcome]
    if options.json:
        print_json(
            {"outcome": receipt.outcome, "reason": receipt.reason, "artifacts": fingerprints}
        )
    else:
        print(f"{heading}: {receipt.reason}" if receipt.reason else heading)
        for path, sha256 in fingerprints.items():
            print(f"{sha256}  {path}")
    return status


def _handback(given: str, files: LocalFiles) -> str:
    if given == "-":
        return sys.stdin.read()
    return files.open(files.add(Path(given)).sha256).decode(errors="replace")
