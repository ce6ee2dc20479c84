import pytest

from reviewapp.checks.contract.quotations import check_quotations
from tests.support.disputes import dispute, email, outcome

REPLY = email("June 2, 2026", "The sprinkler timer may have been set wrongly by our crew.")


@pytest.mark.parametrize(
    "quotation",
    [
        "shall mow, prune and irrigate the grounds",
        "shall mow … the grounds every week",
        "[m]ow, prune and irrigate the grounds",
        "[Fernhill] shall mow, prune and irrigate",
        "may have been set wrongly",
    ],
)
def test_supports_exact_words_with_ellipses_and_brackets(quotation):
    result = outcome(check_quotations, dispute(f"The words are “{quotation}”.", REPLY))
    assert (result.marked, result.supported) == ([], [quotation])


@pytest.mark.parametrize(
    ("lead", "quotation"),
    [
        ("Section 1.1 says", "shall mow, prune and fertilize the grounds"),
        ("Section 1.1 says", "irrigate the grounds in a workmanlike manner"),
        ("Section 1.2 promises", "a full refund whenever we ask"),
        ("We were promised a cure", "within twenty (20) days after written request"),
        ("You wrote that the timer", "was set wrongly by our crew"),
    ],
)
def test_marks_altered_words(lead, quotation):
    case = dispute(f"{lead} “{quotation}”.", REPLY)
    assert outcome(check_quotations, case).marked == [quotation]


@pytest.mark.parametrize(
    "body",
    [
        "We write about the hotel (the “Astoria Hotel Grounds”).",
        "This is no “storm in a teacup”.",
        "In April you wrote that “everything has been paid up”, which Section 3.1 requires.",
        "The statute speaks of “an unlawful practice in trade or commerce”.",
    ],
)
def test_leaves_words_that_quote_no_source(body):
    assert outcome(check_quotations, dispute(body)).marked == []


def test_shows_the_difference_and_offers_the_original():
    case = dispute("Section 1.1 says “shall mow, prune and fertilize the grounds.”")
    finding = outcome(check_quotations, case).finding
    assert finding.working == "The letter has “fertilize” for “irrigate”."
    assert finding.edit.replacement == "shall mow, prune and irrigate the grounds."


@pytest.mark.parametrize(
    ("lead", "marked"),
    [("You then wrote", ["our fault entirely"]), ("By phone you said", [])],
)
def test_a_second_quotation_is_held_to_the_message_just_quoted(lead, marked):
    first = "On June 2, 2026 you wrote that it “may have been set wrongly”."
    case = dispute(f"{first} {lead} “our fault entirely”.", REPLY)
    assert outcome(check_quotations, case).marked == marked


@pytest.mark.parametrize(("lead", "marked"), [("allows no payment", 1), ("does not say", 0)])
def test_a_quotation_after_a_denial_is_checked_unless_it_is_what_is_denied(lead, marked):
    body = f"Section 3.4 {lead} “without any discount, set-off or deduction”."
    assert len(outcome(check_quotations, dispute(body)).marked) == marked


def test_a_message_that_was_not_supplied_may_echo_the_contract():
    body = "You wrote, “We will carry public liability insurance and furnish proof.”"
    assert outcome(check_quotations, dispute(body)).marked == []
