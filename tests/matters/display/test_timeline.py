from datetime import date

import pytest

from reviewapp.checks.model import Milestone, TimelineEvent
from reviewapp.matters.display.timeline import MOST_STOPS, draw_timeline

LETTER = "Dear Sir,\nPlease pay."


def event(kind, *day):
    return TimelineEvent(kind=kind, on=date(*day), label=kind)


def test_dates_stand_to_scale_under_their_terms():
    timeline = draw_timeline(
        [
            event(Milestone.END, 2027, 1, 1),
            event(Milestone.START, 2025, 1, 1),
            event(Milestone.LETTER, 2026, 1, 2),
            event(Milestone.RENEWAL, 2026, 1, 1),
        ],
        LETTER,
    )
    assert [(term.name, term.at, term.width) for term in timeline.terms] == [
        ("Initial term", 1.5, 48.5),
        ("Renewed term", 50, 48.5),
    ]
    assert [stop.distance for stop in timeline.stops] == [
        "",
        "1 day before the letter",
        "",
        "364 days after the letter",
    ]


def test_of_many_renewals_the_start_and_those_near_the_letter_are_labelled():
    renewals = [event(Milestone.RENEWAL, year, 1, 1) for year in range(2001, 2021)]
    ends = [event(Milestone.START, 2000, 1, 1), event(Milestone.LETTER, 2020, 3, 1)]
    timeline = draw_timeline([*ends, *renewals], LETTER)
    assert [s.event.on.year for s in timeline.stops] == [2000, 2016, 2017, 2018, 2019, 2020, 2020]
    assert timeline.left_out == 22 - MOST_STOPS


@pytest.mark.parametrize("events", [[], [event(Milestone.LETTER, 2026, 1, 1)]])
def test_less_than_two_days_make_no_picture(events):
    assert draw_timeline(events, LETTER) is None


@pytest.mark.parametrize(
    ("dateline", "written"),
    [("June 3, 2026", "March 2, 2025"), ("3rd June 2026", "2 March 2025"), ("", "March 2, 2025")],
)
def test_dates_are_written_as_the_letter_writes_its_own(dateline, written):
    events = [event(Milestone.START, 2025, 3, 2), event(Milestone.LETTER, 2026, 6, 3)]
    assert draw_timeline(events, f"{dateline}\n{LETTER}").stops[0].day == written
