from dataclasses import replace
from datetime import date

import pytest

from reviewapp.documents.reading import plain_document
from reviewapp.facts.letter import addressee, body, in_letters_style, send_date, sender
from reviewapp.facts.sources import CaseFile, Kind, Source

BODY = "We write about the order of May 2, 2026, which is late."


def case_of(text):
    return CaseFile(Source(plain_document(text, "letter.txt"), Kind.CORRESPONDENCE), ())


@pytest.mark.parametrize(
    "text",
    [
        f"Ash Ltd\n9 June 2026\nBirch Ltd\nDear Sirs\n{BODY}\nYours faithfully\nAsh Ltd",
        "Ash Ltd\nRe: Lease of 1 May 2020\nDate: June 9, 2026\nBirch Ltd\nMr."
        f" Oak:\n{BODY}\nRegards,",
        f"From: Ash Ltd\nTo: Birch Ltd\nDate: Tue, 9 Jun 2026 09:00\nSubject: Order\n{BODY}",
        f"Ash Ltd\nLeeds, 9 June 2026\nBirch Ltd\n{BODY}\nKind regards\nJo",
    ],
)
def test_finds_the_parts_of_a_letter(text):
    case = case_of(text)
    assert send_date(case) == date(2026, 6, 9)
    assert body(case).of(text).strip() == BODY
    assert (sender(case).name, addressee(case).name) == ("Ash Ltd", "Birch Ltd")


def test_an_undated_letter_takes_no_date_from_its_body():
    case = case_of(f"Dear Jo,\n{BODY}")
    assert send_date(case) is None
    assert send_date(replace(case, send_date=date(2026, 7, 1))) == date(2026, 7, 1)


@pytest.mark.parametrize(
    ("own", "shown"), [("9 June 2026", "1 July 2026"), ("June 9, 2026", "July 1, 2026")]
)
def test_writes_dates_as_the_letter_does(own, shown):
    assert in_letters_style(case_of(f"{own}\nDear Jo,\n{BODY}"), date(2026, 7, 1)) == shown
