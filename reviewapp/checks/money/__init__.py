"""The auditor's checks on the figures in a letter."""

from reviewapp.checks.model import Check
from reviewapp.checks.money.denials import denied_payments
from reviewapp.checks.money.findings import counted_payments, source_arithmetic, traced_figures
from reviewapp.checks.money.references import document_numbers

CHECKS = (
    Check("Each source adds up in itself", "auditor", source_arithmetic),
    Check("Each figure is in a source or is worked out correctly", "auditor", traced_figures),
    Check("Payments and credits are counted, and each invoice once", "auditor", counted_payments),
    Check("No payment that was made is denied", "auditor", denied_payments),
    Check("Each invoice and document number exists", "auditor", document_numbers),
)
