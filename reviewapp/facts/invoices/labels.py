"""What invoices call things, in English, German, French, Dutch, Spanish and Italian."""

import re

from reviewapp.facts.mentions import any_of
from reviewapp.facts.sheet import label

INVOICE_TITLES = (
    "invoice", "bill", "fee note", "debit note", "rechnung", "handelsrechnung", "schlussrechnung",
    "teilrechnung", "abschlagsrechnung", "facture", "factuur", "factura", "fattura",
    "honorarnote", "honorarrechnung", "kostenrechnung", "note d'honoraires", "note d’honoraires",
    "parcella",
)  # fmt: skip
CREDIT_NOTE_TITLES = (
    "credit note", "credit memo", "credit memorandum", "credit invoice", "gutschrift",
    "rechnungskorrektur", "korrekturrechnung", "stornorechnung", "avoir", "note de crédit",
    "creditnota", "creditfactuur", "nota de crédito", "factura rectificativa", "nota di credito",
)  # fmt: skip

_NUMBER = (
    r"(?:(?:number|nummer|num[eé]ro|n[uú]mero|n[uú]m|nbr|nr|no|n(?!\.? ?[°º])|id)(?![^\W\d_])\.?"
    r"|n\.? ?[°º]\.?|#|№)"
)
_OF = r"(?: ?(?:de la|della|de|di|of|der|d['’]))? ?"
_AND_DATE = r"(?: ?[/&] ?(?:date|datum))?"
# A bare label counts only at the start of a cell or sentence: "Date", but not "Order date".
_ALONE = r"(?:^|(?<=[.;|·\d/–-] ))"


def _number_labels(titles: tuple[str, ...]) -> tuple[re.Pattern[str], re.Pattern[str]]:
    title = any_of(titles)
    return label(
        rf"{title}s?[ .:-]*(?:{_NUMBER}|ref(?:erence)?){_AND_DATE}|{_NUMBER}{_OF}{title}"
    ), label(title)


INVOICE_NUMBER, INVOICE_TITLE = _number_labels((*INVOICE_TITLES, "inv", "rg", "re.-"))
CREDIT_NOTE_NUMBER, CREDIT_NOTE_TITLE = _number_labels(CREDIT_NOTE_TITLES)
DOCUMENT_NUMBER = label(
    rf"{_ALONE}(?:(?:document|doc\.?|beleg|nota|receipt|statement|credit)[ -]*{_NUMBER}"
    rf"|{_NUMBER}(?:{_OF}documento?)?{_AND_DATE}|(?:serie y )?folio)"
)
REFERENCE = label(rf"{_ALONE}(?:our )?(?:r[eé]f[eé]rence|referencia|riferimento|kenmerk|r[eé]f\.?)")
NUMBER_SIGN = re.compile(rf"{_NUMBER}[ :]*", re.IGNORECASE)

_TITLE = any_of(INVOICE_TITLES + CREDIT_NOTE_TITLES)
ISSUE_DATE = label(
    rf"{_TITLE}s?[ -]*(?:issue )?(?:date|datum|dated)|(?:date|fecha|data|datum){_OF}{_TITLE}"
    r"|(?:issued?|issuing|billing|document|inv\.?|creation) date|date (?:of issue|issued)"
    r"|issued(?: on| at)?|(?:invoiced|billed) on|tax point|(?:beleg|ausstellungs|nota)datum"
    r"|ausgestellt am"
    r"|date d['’][eé]mission|date(?: de)? facturation|[eé]mise? le"
    r"|fecha(?: y hora)?(?: de)? (?:emisi[oó]n|expedici[oó]n)"
    r"|data(?: di)? (?:emissione|documento)"
)
OTHER_BILL = label(r"(?:next|last|previous|original|nächste|prochaine|volgende|próxima)\W*$")
ANY_DATE = label(rf"{_ALONE}(?:dated?|datum|fecha|data|created(?: on)?|statement date|du|vom|del)")
# A receipt is issued on the day of the sale, and may give no other.
SALE_DATE = label(
    r"date (?:paid|of (?:purchase|sale))|paid on|order placed(?: on)?"
    r"|(?:receipt|payment|purchase|transaction) date"
)
DUE_DATE = label(
    r"due(?: date| on| by)?|date due|(?:pay(?:able|ment)?|remit) (?:by|before|until)"
    r"|f[aä]llig(?: am| bis)?"
    r"|f[aä]lligkeit(?:sdatum)?|zahlbar bis|zahlungsziel|[eé]ch[eé]ance|date limite(?: de \w+)?"
    r"|vervaldatum|betalen voor|vencimiento|scadenza"
)

# Words that ask for the sum after them.
REQUEST = label(
    r"please (?:pay|remit|transfer|send)|(?:überweisen|zahlen) sie|(?:régler|payer) la somme"
    r"|verzoeken (?:wij |we )?u"
)

BUYER = label(
    rf"{_ALONE}(?:(?:bill(?:ed)?|sold|invoiced?|issued|charge)(?: and \w+)? to(?: address)?"
    r"|(?:customer|client|buyer|purchaser)(?: name)?(?=:|$)"
    r"|(?:to|recipient|(?:invoice|bill) for)(?=:|$)|rechnungsempf[aä]nger"
    r"|k[aä]ufer(?:/\w+)?|kunde(?=:|$)|factur[eé]r? [aà]|facturar a|cliente(?=:|$)|klant(?=:|$)"
    r"|factuuradres|destinatario|spett(?:\.le|abile))"
)
SELLER = label(
    rf"{_ALONE}(?:(?:bill )?from|seller|supplier|vendor|provider|biller|rechnungs(?:er)?steller"
    r"|verk[aä]ufer|lieferant|vendeur|fournisseur|leverancier|proveedor|emisor|fornitore)(?=:|$)"
)
REPLACES = label(
    r"(?:replaces|supersedes|(?:copy|reissue|re-issue|duplicate|in place) of|replacement for"
    rf"|ersetzt|remplace(?: la)?|vervangt|sustituye a(?: la)?|sostituisce(?: la)?)(?: {_TITLE})?"
)

# Headings of the table of lines.
QUANTITY = label(
    "qty|quantity|how many|hours|hrs|units|menge|anzahl|quantit[eéaà]|q\\.?t[eéaà]|aantal|cantidad"
)
UNIT_PRICE = label(
    r"rate|each|unit (?:price|cost|[$£€])|price|einzel\w*|\w*preis|prix|p\.u\.|prijs|tarief"
    "|precio|prezzo"
)
LINE_AMOUNT = label(
    r"amount|totaa?le?|net|extended|\w*betrag|gesamt\w*|summe|entgelt|montant|bedrag|importe"
    "|importo|^credit(?:ed)?$|^fees?$"
)
DESCRIPTION = label(
    r"description|items?|details|services?|products?|goods|charge|reason|\w*bezeichnung"
    r"|\w*beschreibung|arti[kc]el|d[eé]signation|omschrijving|descripci[oó]n|concepto"
    "|art[ií]culo|descrizione"
)
