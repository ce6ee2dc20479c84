"""Bank statements in several layouts, drawn from transactions that the tests know."""

import hashlib
import random
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import accumulate, groupby

import pymupdf

from reviewapp.jobs.model import FINAL, FileRef, Tools
from reviewapp.jobs.pool import run_to_end
from reviewapp.ledger.method import StatementsToLedger
from reviewapp.ledger.model import Ledger, LedgerRequest
from reviewapp.llm.config import Engine

# Several sound like the rows and titles that are not transactions.
PAID_TO = (
    "TOTAL TOOLS 0431", "NEW BALANCE OUTLET", "BALANCE TRANSFER FEE", "MAY & DAUGHTERS",
    "CARD PURCHASE ON 03/02|HOTEL EUR 120.50", "RENT UNIT 4|SERVICE CHARGES", "7 SEAS FISH BAR",
)  # fmt: skip
PAID_BY = ("DEPOSIT", "TRANSFER FROM OAK LTD|REF 1041", "INTEREST", "REFUND|CREDIT")


@dataclass(frozen=True)
class Row:
    day: date
    lines: tuple[str, ...]
    amount: Decimal

    @property
    def is_check(self):
        return self.lines[0].startswith("Check")


@dataclass(frozen=True)
class Month:
    start: date
    end: date
    opening: Decimal
    rows: tuple[Row, ...]

    @property
    def closing(self):
        return self.opening + sum(row.amount for row in self.rows)

    @property
    def with_balances(self):
        balances = accumulate((row.amount for row in self.rows), initial=self.opening)
        return list(zip(self.rows, list(balances)[1:], strict=True))

    @property
    def truth(self):
        return sorted((row.day, row.amount, " ".join(row.lines)) for row in self.rows)


def month(start=date(2025, 12, 15), opening="900.00", count=44, seed=1):
    chance, rows = random.Random(seed), []
    for number, offset in enumerate(sorted(chance.choices(range(30), k=count))):
        amount = Decimal(chance.randint(100, 190_000)).scaleb(-2)
        words = chance.choice(
            chance.choice((PAID_TO, PAID_TO, PAID_BY, (f"Check {2000 + number}",)))
        )
        signed = amount * 3 if words in PAID_BY else -amount
        rows.append(Row(start + timedelta(offset), tuple(words.split("|")), signed))
    twice = next((index for index, row in enumerate(rows) if not row.is_check), 0)
    rows.insert(twice, rows[twice])
    return Month(start, start + timedelta(30), Decimal(opening), tuple(rows))


class Paper:
    """Writes rows of (x, words) down the pages. A negative x sets the words flush right at -x."""

    def __init__(self):
        self.pdf, self.heading, self.before_turning = pymupdf.open(), [], None
        self._turn()

    def row(self, *cells, keep=1):
        if self.y + 14 * keep > 760:
            self._turn()
            for heading in self.heading:
                self.row(*heading)
        for x, words in cells:
            left = x if x > 0 else -x - pymupdf.get_text_length(words, fontsize=9)
            self.pdf[-1].insert_text((left, self.y), words, fontsize=9)
        self.y += 14

    def table(self, title, *heading):
        self.heading = []
        self.y += 12
        self.row((40, title), keep=5)
        for cells in heading:
            self.row(*cells)
        self.heading = [[(40, f"{title} (continued)")], *heading]

    def finish(self):
        for page in self.pdf:
            page.insert_text((480, 810), f"Page {page.number + 1} of {len(self.pdf)}", fontsize=8)
            page.insert_text((40, 790), "Fees may apply", fontsize=8)
        return self.pdf.tobytes()

    def _turn(self):
        self.pdf.new_page()
        self.y = 50
        self.row((40, "Elm Savings and Deposit Bank"), (400, "Account number: 000123456"))
        self.y += 10


def _us_head(paper, month, closing=None):
    paper.row((40, f"{month.start:%B %d, %Y} through {month.end:%B %d, %Y}"))
    paper.row((40, "Beginning Balance"), (-300, f"${month.opening:,.2f}"))
    paper.row(
        (40, "Deposits and Additions"), (-300, "1,111.11"), (340, "Refer a friend for $50.00")
    )
    closing = month.closing if closing is None else closing
    paper.row((40, "Ending Balance"), (-300, f"{'-' * (closing < 0)}${abs(closing):,.2f}"))


def _entry(paper, row, *cells, x=100):
    paper.row((x, row.lines[0]), *cells, keep=len(row.lines))
    for line in row.lines[1:]:
        paper.row((x, line))


def _in_panels(paper, items, cells):
    for start in range(0, len(items), 3):
        paper.row(
            *(
                cell
                for at, item in enumerate(items[start : start + 3])
                for cell in cells(180 * at, item)
            )
        )


def sections(
    month, closing=None, titles=("DEPOSITS AND ADDITIONS", "ATM & DEBIT CARD WITHDRAWALS")
):
    """Deposits, checks and withdrawals apart, with no signs and no running balance."""
    paper = Paper()
    _us_head(paper, month, closing)
    others = [row for row in month.rows if not row.is_check]
    for title, sign in zip(titles, (1, -1), strict=True):
        rows = [row for row in others if row.amount * sign > 0]
        paper.table(title, [(40, "DATE"), (100, "DESCRIPTION"), (-550, "AMOUNT")])
        for row in rows:
            _entry(paper, row, (40, f"{row.day:%m/%d}"), (-550, f"{abs(row.amount):,.2f}"))
        paper.row(
            (40, f"Total {title.title()}"), (-550, f"${abs(sum(r.amount for r in rows)):,.2f}")
        )
    paper.table(
        "CHECKS PAID",
        [
            cell
            for x in (0, 180, 360)
            for cell in ((40 + x, "Number"), (95 + x, "Date"), (-190 - x, "Amount"))
        ],
    )
    _in_panels(
        paper,
        [row for row in month.rows if row.is_check],
        lambda x, row: (
            (40 + x, f"{row.lines[0][6:]} *"),
            (95 + x, f"{row.day:%m/%d}"),
            (-190 - x, f"{-row.amount:,.2f}"),
        ),
    )
    paper.table(
        "DAILY ENDING BALANCE",
        [cell for x in (0, 180, 360) for cell in ((40 + x, "DATE"), (-190 - x, "AMOUNT"))],
    )
    daily = list({row.day: balance for row, balance in month.with_balances}.items())
    _in_panels(
        paper, daily, lambda x, day: ((40 + x, f"{day[0]:%m/%d}"), (-190 - x, f"{day[1]:,.2f}"))
    )
    return paper.finish()


def oddly_titled(month):
    """Nothing says which way either table went."""
    return sections(month, titles=("Counter items", "Card activity"))


def signed(month):
    """One column with a minus after debits, and two dates on each row."""
    paper = Paper()
    _us_head(paper, month)
    paper.table(
        "Account activity", [(40, "Posted"), (90, "Value date"), (150, "Details"), (-550, "Amount")]
    )
    for row in month.rows:
        amount = f"{abs(row.amount):,.2f}{'-' * (row.amount < 0)}"
        _entry(
            paper,
            row,
            (40, f"{row.day:%b %d}"),
            (90, f"{row.day + timedelta(1):%b %d}"),
            (-550, amount),
            x=150,
        )
    return paper.finish()


def british(month):
    """A date on a day's first row, a balance on its last, and each amount on its last line."""

    def balance(amount):
        return f"{abs(amount):,.2f}{' D' * (amount < 0)}"

    paper = Paper()
    paper.row((40, f"{month.start:%d %B %Y} to {month.end:%d %B %Y}"))
    paper.row((350, "Opening Balance"), (-550, f"£{balance(month.opening)}"))
    paper.row((350, "Closing Balance"), (-550, f"£{balance(month.closing)}"))
    paper.table(
        "Your account",
        [
            (40, "Date"),
            (100, "Payment type and details"),
            (330, "Paid out"),
            (410, "Paid in"),
            (490, "Balance"),
        ],
    )
    paper.row(
        (40, f"{month.start:%d %b %y}"),
        (100, "BALANCE BROUGHT FORWARD"),
        (-560, balance(month.opening)),
    )
    for day, group in groupby(month.with_balances, key=lambda pair: pair[0].day):
        pairs = list(group)
        for number, (row, after) in enumerate(pairs):
            for at, line in enumerate(row.lines, 1):
                cells = [(100, line), (40, f"{day:%d %b %y}" * (number == 0 and at == 1))]
                if at == len(row.lines):
                    cells.append((-400 if row.amount < 0 else -480, f"{abs(row.amount):,.2f}"))
                    cells.append((-560, balance(after) * (number == len(pairs) - 1)))
                paper.row(*cells, keep=len(row.lines) - at + 1)
    paper.row((100, "BALANCE CARRIED FORWARD"), (-560, balance(month.closing)))
    return paper.finish()


def newest_first(month):
    """Day-first figures, amounts with no sign at all, and no summary."""
    paper = Paper()
    paper.table(
        "Transactions",
        [(40, "Date"), (110, "Narrative"), (-470, "Amount (€)"), (-550, "Balance (€)")],
    )
    marks = str.maketrans(",.", ".,")
    for row, after in month.with_balances[::-1]:
        figures = (f"{abs(row.amount):,.2f}".translate(marks), f"{after:,.2f}".translate(marks))
        _entry(
            paper, row, (40, f"{row.day:%d/%m/%Y}"), (-470, figures[0]), (-550, figures[1]), x=110
        )
    paper.row((110, "Opening balance"), (-550, f"{month.opening:,.2f}".translate(marks)))
    return paper.finish()


def with_recap(month):
    """Headings on two lines, a column for check numbers, and the checks listed again."""
    paper = Paper()
    _us_head(paper, month)
    paper.table(
        "Transaction history",
        [(80, "Check"), (-400, "Deposits/"), (-475, "Withdrawals/"), (-550, "Ending daily")],
        [
            (40, "Date"),
            (80, "Number"),
            (130, "Description"),
            (-400, "Additions"),
            (-475, "Subtractions"),
            (-550, "balance"),
        ],
    )
    daily = {row.day: (index, after) for index, (row, after) in enumerate(month.with_balances)}
    for index, row in enumerate(month.rows):
        last, after = daily[row.day]
        amount = (-400 if row.amount > 0 else -475, f"{abs(row.amount):,.2f}")
        _entry(
            paper,
            row,
            (40, f"{row.day.month}/{row.day.day}"),
            amount,
            (-550, f"{after:,.2f}" * (index == last)),
            x=130,
        )
    paper.row((40, "Totals"), (-400, "$1,111.11"), (-475, "$2,222.22"))
    paper.table("Summary of checks written", [(40, "Number"), (95, "Date"), (-190, "Amount")])
    for row in (row for row in month.rows if row.is_check):
        paper.row((40, row.lines[0][6:]), (95, f"{row.day:%m/%d}"), (-190, f"{-row.amount:,.2f}"))
    return paper.finish()


def card(month):
    """Balances are debts, purchases are plain, and what comes in is marked CR."""

    def owed(amount):
        return f"{abs(amount):,.2f}{' CR' * (amount > 0)}"

    paper = Paper()
    paper.row((40, f"Closing date: {month.end:%m/%d/%y}"))
    paper.row(
        (40, "Previous balance"),
        (160, "New balance"),
        (280, "Minimum payment"),
        (400, "Credit limit"),
    )
    paper.row(
        (40, owed(month.opening)), (160, owed(month.closing)), (280, "25.00"), (400, "90,000.00")
    )
    paper.table("Transactions", [(40, "Date"), (100, "Merchant"), (-550, "$ Amount")])
    for row in month.rows:
        _entry(paper, row, (40, f"{row.day:%m-%d}"), (-550, owed(row.amount)))
    return paper.finish()


def unheaded(month):
    """No headings at all, as from a line printer."""
    paper = Paper()
    _us_head(paper, month)
    for row, after in month.with_balances:
        _entry(
            paper,
            row,
            (40, f"{row.day:%m/%d/%y}"),
            (-470, f"{abs(row.amount):.2f}"),
            (-550, f"{after:.2f}"),
        )
    return paper.finish()


LAYOUTS = (sections, signed, british, oddly_titled, newest_first, with_recap, card, unheaded)


def ledger_of(files, engine=Engine.RULES, **tools):
    """The ledger of some files, given by name."""
    contents = {hashlib.sha256(content).hexdigest(): content for content in files.values()}
    refs = (FileRef(name, hashlib.sha256(content).hexdigest()) for name, content in files.items())
    method = StatementsToLedger(LedgerRequest(tuple(refs), engine))
    return run_to_end(method, Tools(open_file=contents.__getitem__, **tools)).artifact(
        FINAL, Ledger
    )


def records(statement):
    return sorted((each.date, each.amount, each.description) for each in statement.extract.entries)
