"""What the label beside a sum means, worked out from the words that it is made of.

Labels are endless ("Total excl. VAT", "Rechnungssumme netto") but their parts are few.
"""

import re
import unicodedata
from enum import Enum, auto

from reviewapp.facts.mentions import any_of
from reviewapp.facts.mentions.currencies import CODES


class Meaning(Enum):
    NET = auto()
    TAX = auto()
    TAX_TOTAL = auto()
    DISCOUNT = auto()
    CHARGE = auto()
    GROSS = auto()  # Says that it is the whole, or that tax is in it.
    TOTAL = auto()
    PART_TOTAL = auto()  # The total of something, which may or may not be everything.
    PAID = auto()
    DUE = auto()
    EARLIER = auto()  # A balance from other invoices.


# Each entry is written without spaces or accents, and may span words or be part of a compound.
_PARTS = {
    "total": "total totals totale totaal summe gesamt sum somme",
    "amount": "amount betrag montant bedrag importe importo value wert charges price preis cost "
    "prix precio prezzo prijs",
    "invoice": "invoice bill rechnung rechnungs facture factuur factura fattura documento credit "
    "gutschrift gutschrifts avoir current new",
    "sub": "sub subtotal subtotaal subtotale zwischen sous taxable imponibile imponible parziale",
    "base": "base basis",
    "net": "net netto neto nets ht horstaxe horstaxes",
    "gross": "gross grand brutto bruto ttc end eind final general complessivo",
    "tax": "tax taxes taxe vat gst hst pst qst cgst sgst igst ust mwst steuer steuern "
    "umsatzsteuer mehrwertsteuer tva btw iva impuesto impuestos imposta imposte salestax",
    "without": "excl excluding exclusive ex before without pre exkl ohne hors exclusief zonder "
    "sin senza escl esclusa",
    "with": "incl inc including inclusive included with after inkl inklusive inclusief con "
    "incluido inclusa compresa",
    "due": "due payable owing owed outstanding balance remaining residual topay pleasepay "
    "paythis zahlbetrag zahlungsbetrag zuzahlen zuzahlender offen offener falliger rest apayer "
    "aregler solde reste tebetalen tevoldoen openstaand apagar pendiente adeudado saldo dapagare "
    "dovuto overtemaken",
    "paid": "paid charged payment payments received deposit prepaid advance bezahlt gezahlt "
    "anzahlung anzahlungen acompte acomptes paye regle betaald aanbetaling pagado anticipo pagato "
    "acconto",
    "earlier": "previous prior forward past overdue ubertrag vorheriger precedent vorig anterior "
    "precedente",
    "discount": "discount discounts rebate rabatt nachlass abschlag abschlage skonto remise "
    "rabais korting descuento sconto",
    "charge": "shipping handling freight delivery postage carriage rounding versand "
    "versandkosten fracht zuschlag zuschlage port livraison verzendkosten envio spedizione "
    "trasporto",
    "count": "qty quantity hours items units weight pages menge gewicht quantite poids aantal "
    "cantidad quantita rate number no nr id reg date terms",
    "filler": "order of the for this in on by to and less plus sales state now your already der "
    "zzgl abzgl bereits enthaltene gesetzl de du la des deja a del el di auf sur over su euro "
    "euros dollars only le",
    "goods": "goods lines positions positionen waren merce",
}
_SENSE = {word: sense for sense, words in _PARTS.items() for word in words.split()}
_SENSE |= {code.lower(): "filler" for code in CODES}
_PART = re.compile(any_of(_SENSE))
LONGEST_PHRASE = 2  # Words.
MOST_STRANGE_WORDS = 2
LONG_WORD = 6  # Letters. Shorter words fall into parts by chance.

# The first rule whose senses are all in the label gives its meaning.
_RULES: tuple[tuple[set[str], Meaning | None], ...] = (
    ({"count"}, None),
    ({"due", "discount"}, None),  # What would be due if it were paid early.
    ({"earlier"}, Meaning.EARLIER),
    ({"tax", "without"}, Meaning.NET),
    ({"sub"}, Meaning.NET),
    ({"tax", "with", "total"}, Meaning.GROSS),
    ({"tax", "with", "amount"}, Meaning.GROSS),
    ({"gross"}, Meaning.GROSS),
    ({"tax", "total"}, Meaning.TAX_TOTAL),
    ({"tax"}, Meaning.TAX),
    ({"due"}, Meaning.DUE),
    ({"paid", "charge"}, Meaning.CHARGE),  # The seller prepaid the freight, and bills it.
    ({"paid"}, Meaning.PAID),
    ({"charge", "net"}, Meaning.CHARGE),
    ({"net"}, Meaning.NET),
    ({"goods", "total"}, Meaning.NET),
    ({"goods", "amount"}, Meaning.NET),
    ({"discount", "with"}, Meaning.NET),
    ({"discount"}, Meaning.DISCOUNT),
    ({"charge"}, Meaning.CHARGE),
    ({"invoice", "total"}, Meaning.GROSS),
    ({"invoice", "amount"}, Meaning.GROSS),
    ({"total"}, Meaning.TOTAL),
)


def meaning_of(label: str) -> Meaning | None:
    outside, _, aside = label.partition("(")
    senses, remark = _senses(_words(outside)), _senses(_words(aside))
    # In "Total (VAT 0%)" the brackets change nothing; in "Total (excl. VAT)" they do.
    if not senses or {"with", "without", "net", "gross"} & set(remark):
        senses += remark
    strange = senses.count("strange")
    # "Base" alone is what tax is charged on, but "Base rent" is a line.
    senses = ["sub" if each == "base" and not strange else each for each in senses]
    # "Tax on services" is a tax, but "Advice on tax" is a line.
    if strange > MOST_STRANGE_WORDS or (senses[:1] == ["strange"] and len(senses) > 3):
        return None
    meaning = next((meaning for needed, meaning in _RULES if needed <= set(senses)), None)
    return Meaning.PART_TOTAL if strange and meaning in (Meaning.TOTAL, Meaning.GROSS) else meaning


def _words(label: str) -> list[str]:
    bare = unicodedata.normalize("NFKD", label.casefold()).encode("ascii", "ignore").decode()
    return re.findall("[a-z]+", re.sub(r"(?<=\b[a-z])\.", "", bare))


def _senses(words: list[str]) -> list[str]:
    senses: list[str] = []
    while words:
        phrase = "".join(words[:LONGEST_PHRASE])
        if phrase in _SENSE:
            senses.append(_SENSE[phrase])
            words = words[LONGEST_PHRASE:]
            continue
        senses += _senses_of_word(words[0])
        words = words[1:]
    return senses


def _senses_of_word(word: str) -> list[str]:
    parts = _PART.findall(word)
    if "".join(parts) == word and (len(parts) == 1 or len(word) > LONG_WORD):
        return [_SENSE[part] for part in parts]
    # The last part of a compound says what it is.
    if parts and len(parts[-1]) >= LONG_WORD and word.endswith(parts[-1]):
        return [_SENSE[parts[-1]], "strange"]
    return ["strange"]
