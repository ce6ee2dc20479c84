from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewapp.facts.mentions import Period, Unit, is_business_day, parse_period, periods_in

seeded = settings(derandomize=True, max_examples=80, deadline=None, database=None)


@pytest.mark.parametrize(
    ("text", "written", "period"),
    [
        ("within thirty (30) business days", "thirty (30) business days", "30 business days"),
        ("on 90 days' notice", "90 days", "90 days"),
        ("for two successive three-year terms", "three-year", "3 years"),
        ("for additional one (1)-year terms", "one (1)-year", "1 year"),
        ("two one-year terms", "one-year", "1 year"),
        (
            "one hundred and eighty calendar days",
            "one hundred and eighty calendar days",
            "180 days",
        ),
        ("TWENTY-FOUR (24) MONTHS", "TWENTY-FOUR (24) MONTHS", "24 months"),
        ("in 60 (sixty) days", "60 (sixty) days", "60 days"),
        ("for 1.5 years", "1.5 years", "18 months"),
    ],
)
def test_finds_a_period_and_its_words(text, written, period):
    [found] = periods_in(text)
    assert (found.span.of(text), str(found.period)) == (written, period)


@pytest.mark.parametrize(
    "text",
    ["the 1st day of May", "the 2026 calendar year", "$40 a month", "someone today", "2 holidays"],
)
def test_near_misses_are_not_periods(text):
    assert periods_in(text) == ()


def test_words_prevail_over_a_figure_that_disagrees():
    [found] = periods_in("thirty (60) days")
    assert (found.period.count, found.conflicting_count) == (30, 60)


@pytest.mark.parametrize(
    ("period", "start", "end"),
    [
        ("1 month", date(2026, 1, 31), date(2026, 2, 28)),
        ("2 weeks", date(2026, 1, 1), date(2026, 1, 15)),
        ("48 hours", date(2026, 1, 1), date(2026, 1, 3)),
        ("2 business days", date(2026, 12, 24), date(2026, 12, 29)),
    ],
)
def test_counts_from_a_date(period, start, end):
    assert parse_period(period).after(start, holidays={date(2026, 12, 25)}) == end


def test_a_year_is_twelve_months_but_a_month_is_not_thirty_days():
    assert Period(1, Unit.YEAR).same_length(Period(12, Unit.MONTH))
    assert not Period(1, Unit.MONTH).same_length(Period(30, Unit.DAY))


@seeded
@given(st.integers(1, 999), st.sampled_from(Unit))
def test_any_period_reads_back(count, unit):
    period = Period(count, unit)
    assert parse_period(str(period)) == period
    assert parse_period(period.iso).iso == period.iso


@seeded
@given(st.dates(date(1990, 1, 1), date(2060, 1, 1)).filter(is_business_day), st.integers(0, 90))
def test_counting_business_days_back_undoes_counting_them_on(start, count):
    period = Period(count, Unit.BUSINESS_DAY)
    assert period.before(period.after(start)) == start
