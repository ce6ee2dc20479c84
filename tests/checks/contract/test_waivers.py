import pytest

from reviewapp.checks.contract.waivers import check_waivers
from tests.support.disputes import CONTRACT, dispute, outcome

JURY = "Each party waives any right to trial by jury."
OWN_COSTS = "Each party shall bear its own attorneys' fees."
LIEN = "{} waives any right to file a lien against the other's property."


@pytest.mark.parametrize(
    ("clause", "body", "marked"),
    [
        (JURY, "We will sue and request a jury.", ["request a jury"]),
        (JURY, "We will not ask for a jury.", []),
        ("", "We will sue and request a jury.", []),
        (LIEN.format("Customer"), "We will file a lien on your yard.", ["file a lien"]),
        (LIEN.format("Contractor"), "We will file a lien on your yard.", []),
        (OWN_COSTS, "We will seek our attorneys' fees.", ["seek our attorneys' fees"]),
        (OWN_COSTS, "We will seek our attorneys' fees under the Trade Practices Act.", []),
        (
            f"{OWN_COSTS} The prevailing party at trial recovers its legal fees.",
            "We will seek our attorneys' fees.",
            [],
        ),
    ],
)
def test_marks_a_remedy_that_the_writer_gave_up(clause, body, marked):
    case = dispute(body, contract=f"{CONTRACT}6.5 {clause}\n")
    assert outcome(check_waivers, case).marked == marked
