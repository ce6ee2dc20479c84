from datetime import date

import pytest

from reviewapp.facts.contract import Continuation
from reviewapp.facts.sources import Correction

MADE = "This Agreement is made on March 10, 2020.\n"
ONE_YEAR = "The term of this Agreement begins on March 1, 2020 and continues for one year. "
EVERGREEN = (
    "It then renews automatically for successive terms of two years unless either party gives "
    "notice at least 30 days before the term ends."
)


@pytest.mark.parametrize(
    ("text", "start", "first_end"),
    [
        pytest.param(ONE_YEAR, "2020-03-01", "2021-02-28", id="stated"),
        pytest.param(MADE + "The term of this Agreement is 6 months.", "2020-03-10", "2020-09-09"),
        pytest.param(
            'This Agreement ("Agreement"), effective as of May 4, 2020, has a term of one year.',
            "2020-05-04",
            "2021-05-03",
            id="effective-in-the-preamble",
        ),
        pytest.param(
            MADE + "This Agreement commences on the date first written above and runs for 1 year.",
            "2020-03-10",
            "2021-03-09",
            id="date-above",
        ),
        pytest.param(
            MADE + '"Commencement Date" means July 1, 2020.\n'
            "The term of this Agreement is two years from the Commencement Date.",
            "2020-07-01",
            "2022-06-30",
            id="defined-date",
        ),
        pytest.param(
            "The term begins on March 1, 2020 and ends on its second anniversary.",
            "2020-03-01",
            "2022-03-01",
            id="anniversary",
        ),
        pytest.param(
            MADE + "The term of this Agreement begins on installation and runs for 3 years.",
            None,
            None,
            id="starts-on-an-event",
        ),
        pytest.param(
            MADE + "The term of this Agreement is 3 years from the first delivery.",
            "2020-03-10",
            None,
            id="counted-from-an-event",
        ),
        pytest.param(
            "The term of this Agreement begins on 03/04/2020 and continues for one year.",
            None,
            None,
            id="day-and-month-unsettled",
        ),
    ],
)
def test_the_first_term_is_dated_or_left_unknown(agreement, text, start, first_end):
    timeline = agreement(text).timeline
    assert [day and day.isoformat() for day in (timeline.start, timeline.first_end)] == [
        start,
        first_end,
    ]


@pytest.mark.parametrize(
    ("text", "continuation"),
    [
        (EVERGREEN, Continuation.EVERGREEN),
        ("The Client may renew this Agreement for a further year by notice.", Continuation.OPTION),
        (
            "If sales exceed the target, this Agreement will automatically renew for two years.",
            Continuation.OPTION,
        ),
        (
            "If neither party gives notice, this Agreement will automatically renew for two years.",
            Continuation.EVERGREEN,
        ),
        ("If Tenant holds over after expiry, rent doubles.", Continuation.HOLDOVER),
        ("", Continuation.NONE),
    ],
)
def test_only_an_evergreen_contract_outlives_its_term(agreement, text, continuation):
    timeline = agreement(ONE_YEAR + text).timeline
    assert timeline.continuation is continuation
    assert bool(timeline.stint_on(date(2021, 3, 1))) == (continuation is Continuation.EVERGREEN)


def test_each_renewal_has_its_last_day_for_notice(agreement):
    stints = agreement(ONE_YEAR + EVERGREEN).timeline.stints_until(date(2023, 3, 1))
    assert [(stint.last_day, stint.notice_deadline) for stint in stints] == [
        (date(2021, 2, 28), date(2021, 1, 29)),
        (date(2023, 2, 28), date(2023, 1, 29)),
        (date(2025, 2, 28), date(2025, 1, 29)),
    ]


@pytest.mark.parametrize(("day", "year"), [(29, 2021), (30, 2023)])
def test_a_notice_one_day_late_costs_a_whole_term(agreement, day, year):
    timeline = agreement(ONE_YEAR + EVERGREEN).timeline
    assert timeline.end_after_notice(date(2021, 1, day)) == date(year, 2, 28)


def test_a_short_month_does_not_shift_monthly_renewals(agreement):
    text = (
        "The term of this Agreement begins on January 31, 2020 and continues for one year. "
        "Thereafter this Agreement continues from month to month."
    )
    assert agreement(text).timeline.stint_on(date(2021, 5, 15)).last_day == date(2021, 5, 30)


def test_a_single_renewal_is_not_repeated(agreement):
    once = "This Agreement will then automatically renew for one additional term of two years."
    timeline = agreement(ONE_YEAR + once).timeline
    assert [stint.number for stint in timeline.stints_until(date(2030, 1, 1))] == [0, 1]


def test_renewals_follow_the_sequence_that_the_clause_sets_out(agreement):
    text = ONE_YEAR + (
        "Unless either party gives 60 days' notice, the term will be automatically extended until "
        "June 30, 2021. Thereafter this Agreement will automatically renew for successive periods "
        "of one year unless either party gives notice on or before April 15."
    )
    stints = agreement(text).timeline.stints_until(date(2021, 7, 1))
    assert [(stint.last_day, stint.notice_deadline) for stint in stints] == [
        (date(2021, 2, 28), date(2020, 12, 30)),
        (date(2021, 6, 30), date(2021, 4, 15)),
        (date(2022, 6, 30), date(2022, 4, 15)),
    ]


def test_an_order_form_dates_a_master_agreement(agreement):
    master = "MASTER AGREEMENT\nThe term begins as the order says. " + EVERGREEN
    order = "ORDER FORM\nInitial term: May 1, 2024 through April 30, 2025."
    assert agreement(order, master).timeline.stint_on(date(2025, 5, 1)).last_day == date(
        2027, 4, 30
    )


def test_a_corrected_start_moves_every_date(agreement):
    corrections = [Correction("terms.start", "2020-06-01", "ana")]
    timeline = agreement(ONE_YEAR + EVERGREEN, corrections=corrections).timeline
    assert timeline.stint_on(date(2021, 6, 1)).last_day == date(2023, 5, 31)


@pytest.mark.parametrize(
    ("text", "renewal", "notice"),
    [
        (
            "This contract rolls over for another 6 months unless you tell us 3 weeks beforehand.",
            "P6M",
            "P3W",
        ),
        (
            "Your subscription will auto-renew each year unless you cancel 30 days before it does.",
            "P1Y",
            "P30D",
        ),
        (
            "Absent notice 60 days prior to expiry, a new term of 36 months shall commence.",
            "P36M",
            "P60D",
        ),
        (
            "This Agreement renews for like periods unless a party objects 45 days in advance.",
            "P1Y",
            "P45D",
        ),
        (
            "The term renews for 2 years unless notice comes between 90 and 120 days earlier.",
            "P2Y",
            "P90D",
        ),
        (
            "The term renews automatically for 2 years. To prevent renewal, give 20 days' notice.",
            "P2Y",
            "P20D",
        ),
    ],
)
def test_an_evergreen_clause_is_known_in_plain_words_too(agreement, text, renewal, notice):
    timeline = agreement(ONE_YEAR + text).timeline
    assert timeline.continuation is Continuation.EVERGREEN
    assert (timeline.renewal.iso, timeline.notice.iso) == (renewal, notice)


@pytest.mark.parametrize(
    "text",
    [
        "We will supply the service for 12 months, starting on June 1, 2021.",
        "Subscription Term: 1 June 2021 – 31 May 2022",
        "Start date\tJune 1, 2021\nInitial term\t12 months",
        "Plan\tStart date\tEnd date\nGold\tJune 1, 2021\tMay 31, 2022",
        "Order No. 7\tStart Date: June 1, 2021\tEnd Date: May 31, 2022",
    ],
)
def test_a_term_may_be_given_as_on_a_form(agreement, text):
    timeline = agreement(MADE + text).timeline
    assert (timeline.start, timeline.first_end) == (date(2021, 6, 1), date(2022, 5, 31))


@pytest.mark.parametrize(
    "term",
    [
        "The term of this Agreement begins on the date of installation and runs for 1 year.",
        "The term of this Agreement is 1 year from the Installation Date.",
    ],
)
@pytest.mark.parametrize(
    ("mail", "first_end"),
    [
        (["Installation was completed on June 1, 2021."], date(2022, 5, 31)),
        (["The target installation date is June 1, 2021."], None),
        (["Installation date: June 1, 2021", "Installation took place on June 9, 2021."], None),
    ],
    ids=["dated", "only-planned", "disputed"],
)
def test_another_paper_may_date_the_event_that_starts_the_term(agreement, term, mail, first_end):
    assert agreement(MADE + term, mail=mail).timeline.first_end == first_end
