from decimal import Decimal

import pytest

from reviewapp.matters.services.files import Edited, version_add
from reviewapp.signoff.policy import eligible_approvers, quorum_for
from tests.support.signing import set_policy


@pytest.mark.parametrize(
    ("currency", "letter", "needed"),
    [
        pytest.param("USD", "Pay $10,000.01.", 3, id="above"),
        pytest.param("USD", "Pay $10,000.00.", 1, id="at-the-limit"),
        pytest.param("USD", "Pay $5 now, or face a claim of $2 million.", 3, id="any-sum-counts"),
        pytest.param("USD", "Pay Twenty Thousand Dollars.", 3, id="in-words"),
        pytest.param("USD", "Pay €50.00.", 3, id="another-currency"),
        pytest.param("CAD", "Pay $50.00.", 1, id="a-bare-dollar-is-the-team's"),
        pytest.param("CAD", "Pay USD 50.00.", 3, id="a-named-dollar-is-not"),
        pytest.param("USD", "Account 99,000,123 is closed.", 1, id="no-sum"),
    ],
)
def test_a_large_sum_needs_more_approvals(team, currency, letter, needed):
    set_policy(
        team,
        large_sum=Decimal(10_000),
        large_sum_currency=currency,
        approvals_needed_for_large_sum=3,
    )
    assert quorum_for(team, letter).count == needed


def test_accepting_edits_leaves_the_letter_its_uploaders_too(reviewed, owner, approver, partner):
    matter = reviewed(by=approver).matter
    origin = Edited(matter.current_version, edits=1)
    edited = version_add(matter=matter, actor=partner, name="2.txt", content=b"2", edited=origin)
    assert eligible_approvers(edited) == [owner]

    rewritten = version_add(matter=matter, actor=partner, name="3.txt", content=b"3")
    assert eligible_approvers(rewritten) == [approver, owner]
