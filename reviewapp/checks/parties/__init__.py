"""Checks on who the letter names, where it is sent and where it asks for money to go."""

from reviewapp.checks.model import Check
from reviewapp.checks.parties.addresses import street_addresses
from reviewapp.checks.parties.bank import bank_details
from reviewapp.checks.parties.entities import right_entities

CHECKS = (
    Check("Bank details match", "auditor", bank_details),
    Check("The right entities are named, exactly", "opposing-counsel", right_entities),
    Check("Addresses are as the sources give them", "opposing-counsel", street_addresses),
)
