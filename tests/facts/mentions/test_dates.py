from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewapp.facts.mentions import DateOrder, dates_in, parse_date, shared_order

seeded = settings(derandomize=True, max_examples=120, deadline=None, database=None)
MARCH_4, APRIL_3 = date(2026, 3, 4), date(2026, 4, 3)


@pytest.mark.parametrize(
    "written",
    [
        "May 1, 2006", "MAY 1ST 2006", "1 May 2006", "1st day of May, 2006",
        "1s t day of May 2006",
        "first day of May, 2006", "1. Mai 2006", "1er mai 2006", "1 mei 2006",
        "1 de mayo de 2006", "1 maggio 2006", "01-May-06", "2006-05-01", "01.05.2006", "01.05.06",
    ],
)  # fmt: skip
def test_reads_a_date_however_it_is_written(written):
    text = f"Made on the {written}, in haste."
    [found] = dates_in(text)
    assert (found.span.of(text), found.value) == (written, date(2006, 5, 1))


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("by March 3 at noon", (None, 3, 3)),
        ("by 3 March at noon", (None, 3, 3)),
        ("for March 2026", (2026, 3, None)),
        ("Item 7 March 3, 2026", (2026, 3, 3)),
        ("3 Mar 12 High Street", (None, 3, 3)),
        ("3 Mar 26\tFee", (2026, 3, 3)),
    ],
)
def test_keeps_only_the_parts_that_are_given(text, parts):
    [found] = dates_in(text)
    assert (found.year, found.month, found.day) == parts


@pytest.mark.parametrize(
    "text",
    [
        "Section 5 may apply",
        "Section 10.11.12",
        "see 4.2.10",
        "AB-11-12-2013",
        "in March",
        "13/13/2026",
        "10 ago",
    ],
)
def test_near_misses_are_not_dates(text):
    assert dates_in(text) == ()


@pytest.mark.parametrize(
    ("text", "matter", "value", "alternative"),
    [
        ("03/04/2026 and 25/04/2026", DateOrder.MONTH_FIRST, APRIL_3, None),
        ("03/04/2026 and 04/25/2026", None, MARCH_4, None),
        ("03/04/2026", DateOrder.DAY_FIRST, APRIL_3, None),
        ("03/04/2026", None, MARCH_4, APRIL_3),
        ("03/04/2026 for £5", None, APRIL_3, MARCH_4),
        ("03/04/2026 for £5", DateOrder.MONTH_FIRST, APRIL_3, MARCH_4),
    ],
)
def test_order_comes_from_the_text_then_the_matter_or_stays_open(text, matter, value, alternative):
    found = dates_in(text, matter)[0]
    assert (found.value, found.alternative) == (value, alternative)


def test_a_matter_whose_documents_disagree_has_no_order():
    assert shared_order(["25/04/2026", "nothing"]) is DateOrder.DAY_FIRST
    assert shared_order(["25/04/2026", "04/25/2026"]) is None


def test_a_day_that_does_not_exist_is_kept_for_the_checks():
    [found] = dates_in("by Friday, June 31, 2026")
    assert (found.impossible, found.value, found.weekday) == (True, None, 4)


def test_a_missing_year_is_the_nearest():
    assert dates_in("December 30")[0].nearest(date(2026, 1, 5)) == date(2025, 12, 30)


@seeded
@given(
    st.dates(date(1970, 1, 1), date(2068, 12, 31)),
    st.sampled_from(
        ["%B %d, %Y", "%d %b %Y", "%d-%b-%y", "%Y-%m-%d", "%d.%m.%Y", "%d/%m/%y", "%m/%d/%Y"]
    ),
)
def test_any_date_reads_back(day, form):
    order = DateOrder.MONTH_FIRST if form.startswith("%m") else DateOrder.DAY_FIRST
    assert parse_date(day.strftime(form), order) == day
