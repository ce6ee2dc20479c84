from dataclasses import replace

import pytest

from reviewapp.checks.hygiene import CHECKS
from reviewapp.documents import notices
from tests.support.letters import case_of, findings, invoice, letter, mail, serious

PRIVATE = "we cannot afford a long fight over this account"


@pytest.mark.parametrize(
    ("body", "blanks"),
    [
        ("Pay by [DATE].", ["[DATE]"]),
        ("Pay [insert sum] to {{ payee }}.", ["[insert sum]", "{{ payee }}"]),
        ("Pay $____ now.", ["$____"]),
        ("The hearing is on TBD.", ["TBD"]),
        ("It says “[t]he Customer shall pay [the amount] due”.", []),
        ("The leasee [sic] agreed [2].", []),
    ],
)
def test_blanks_but_not_editorial_brackets(body, blanks):
    assert [each[2] for each in serious(CHECKS, case_of(letter(body)))] == blanks


def test_a_line_to_sign_on_is_no_blank():
    assert findings(CHECKS, case_of(letter("Please pay.") + "\nSigned ________")) == []


@pytest.mark.parametrize(
    ("warning", "severity"), [(notices.COMMENTS, "major"), (notices.TRACKED_CHANGES, "minor")]
)
def test_markup_left_in_the_file(warning, severity):
    case = case_of(letter("Please pay."))
    marked_up = replace(case.letter, document=replace(case.letter.document, warnings=(warning,)))
    assert [each.severity for each in findings(CHECKS, replace(case, letter=marked_up))] == [
        severity
    ]


def test_an_enclosure_that_was_not_supplied_is_only_a_note():
    text = letter("Please pay.") + "\nEnclosures: invoice OS-210; site photographs"
    [note] = findings(CHECKS, case_of(text, sign=invoice("OS-210", ("Sign", "90.00"))))
    assert note.severity == "minor"
    assert note.summary.endswith(": site photographs.")


@pytest.mark.parametrize(
    ("internal", "also_sent", "words"),
    [(["note"], "", [PRIVATE]), ([], "", []), (["note"], PRIVATE, [])],
)
def test_wording_found_only_in_an_internal_source(internal, also_sent, words):
    sources = {"note": mail(f"Between us, {PRIVATE}."), "sent": mail(also_sent)}
    case = case_of(letter(f"Frankly, {PRIVATE}."), internal, **sources)
    assert [each[2] for each in serious(CHECKS, case)] == words


def test_a_list_of_enclosures_stops_at_the_sign_off():
    text = letter("Please pay what you owe us, and soon. " * 4 + "\nEnclosures: site photographs")
    [note] = findings(CHECKS, case_of(text))
    assert note.summary.endswith(": site photographs.")
