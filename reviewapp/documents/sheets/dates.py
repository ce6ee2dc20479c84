"""The spreadsheet functions that work out a due date."""

from calendar import monthrange
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from openpyxl.utils.datetime import from_excel

from reviewapp.documents.sheets.functions import number


def date_functions(epoch: datetime) -> dict[str, Callable[..., Any]]:
    """The functions, for a workbook that counts its days from `epoch`."""

    def moment(serial: Any) -> Any:
        return from_excel(max(number(serial), 1), epoch)

    def serial_of(year: Any, month: Any, day: Any) -> int:
        return (_first_of(year, month) - epoch.date()).days + int(number(day)) - 1

    def months_on(serial: Any, months: Any, day: int) -> int:
        start = moment(serial)
        first = _first_of(start.year, start.month + int(number(months)))
        return serial_of(first.year, first.month, min(day, monthrange(first.year, first.month)[1]))

    return {
        "DATE": serial_of,
        "DAYS": lambda end, start: int(number(end)) - int(number(start)),
        "EDATE": lambda serial, months: months_on(serial, months, moment(serial).day),
        "EOMONTH": lambda serial, months: months_on(serial, months, 31),
    }


def _first_of(year: Any, month: Any) -> date:
    """The first day of a month, which may lie past December or before January."""
    years, index = divmod(int(number(month)) - 1, 12)
    return date(int(number(year)) + years, index + 1, 1)
