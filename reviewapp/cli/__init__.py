"""The command line. These commands load no Django; any other goes to Django's own."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from reviewapp.documents import isolation
from reviewapp.jobs.interpreter import tune_for_jobs

# Each is a module here, with `add_arguments(parser)` and `run(options) -> Exit`.
COMMANDS = {
    "review": "Review a letter against its sources.",
    "read": "Print the text that reviewers get from a file.",
    "ledger": "Turn bank statements into a balanced ledger.",
    "batch": "Check or draft payment reminders from a receivables sheet.",
    "evaluate": "Run saved matters and count the errors caught.",
    "job": "Brief a delegated task and verify what comes back.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments and arguments[0] in COMMANDS:
        return _run(*arguments)
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print("Commands that need no set-up:\n")
        print(*(f"    {name:10}{purpose}" for name, purpose in COMMANDS.items()), sep="\n")
    return _run_django(arguments)


def _run(name: str, *arguments: str) -> int:
    tune_for_jobs()
    if name in ("review", "read", "ledger"):
        isolation.start_early()
    from reviewapp.cli.common import BadInput, Exit, NoResult  # Once the reader is on its way.

    command = import_module(f"{__name__}.{name}")
    parser = argparse.ArgumentParser(prog=f"coldread {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    try:
        return Exit(command.run(parser.parse_args(arguments)))
    except (BadInput, NoResult) as error:
        print(error, file=sys.stderr)
        return Exit.BAD_INPUT if isinstance(error, BadInput) else Exit.INCOMPLETE


def _run_django(arguments: list[str]) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewapp.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line([sys.argv[0], *arguments])
    return 0
