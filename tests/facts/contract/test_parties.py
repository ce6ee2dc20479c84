import pytest

from reviewapp.facts.contract import contract_in


@pytest.mark.parametrize(
    ("text", "parties"),
    [
        pytest.param(
            'This Agreement (the "Agreement") is between Alder Tools, Inc., a Delaware Corporation '
            'with offices at 4 Mill Road, Dover, DE 19901 ("Seller"), and Birch Homes LLC (the '
            '"Buyer").\nWHEREAS Cedar Bank Ltd ("Bank") has lent money.',
            [
                ("Alder Tools, Inc.", "Seller", "4 Mill Road, Dover, DE 19901"),
                ("Birch Homes LLC", "Buyer", ""),
            ],
            id="preamble",
        ),
        pytest.param(
            "Customer: Birch Homes LLC, 9 Elm Street, Provo, Utah 84601\nVendor: Alder Tools, Inc.",
            [
                ("Birch Homes LLC", "Customer", "9 Elm Street, Provo, Utah 84601"),
                ("Alder Tools, Inc.", "Vendor", ""),
            ],
            id="form",
        ),
        pytest.param(
            'Made between Ida Marsh ("Consultant") and Birch Homes LLC ("Client").\n'
            "Notices to the Client shall be sent to it at 9 Elm Street, Provo, Utah 84601.",
            [
                ("Ida Marsh", "Consultant", ""),
                ("Birch Homes LLC", "Client", "9 Elm Street, Provo, Utah 84601"),
            ],
            id="person-and-address-for-notices",
        ),
    ],
)
def test_parties_have_their_defined_names_and_addresses(source, text, parties):
    found = contract_in(source(text)).parties
    assert [(party.name, party.defined_as, party.address) for party in found] == parties


def test_a_party_is_found_by_either_name(source):
    contract = contract_in(source('Between Alder Tools, Inc. ("Seller") and Birch Homes LLC.'))
    assert contract.party("the Seller") is contract.party("ALDER TOOLS INC") is contract.parties[0]
    assert contract.party("Buyer") is None
