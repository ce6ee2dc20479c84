"""What invoices call things, in English, German, French, Dutch, Spanish and Italian."""

INVOICE_TITLES = (
    "invoice", "bill", "fee note", "debit note", "rechnung", "facture", "factuur", "factura",
    "fattura",
)  # fmt: skip
CREDIT_NOTE_TITLES = (
    "credit note", "credit memo", "credit memorandum", "credit invoice", "gutschrift",
    "rechnungskorrektur", "stornorechnung", "avoir", "note de crédit", "creditnota",
    "creditfactuur", "nota de crédito", "factura rectificativa", "nota di credito",
)  # fmt: skip
