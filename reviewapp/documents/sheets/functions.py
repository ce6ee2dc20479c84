"""The operators and functions that ledgers are built from, as a spreadsheet defines them."""

import math
import operator
import re
from collections.abc import Callable, Iterator
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal
from statistics import fmean
from typing import Any

_CRITERION = re.compile(r"(<=|>=|<>|<|>|=)?(.*)", re.DOTALL)
_COMPARISONS = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Uncomputable(Exception):
    """The formula is beyond this calculator, or has no result."""


class NotFound(LookupError):
    """A look-up found nothing, which a spreadsheet shows as #N/A."""


class Range(list[Any]):
    """A block of cells' values, row after row."""

    def __init__(self, values: list[Any], width: int) -> None:
        super().__init__(values)
        self.width = width


def number(value: Any) -> float:
    if isinstance(value, list):
        raise Uncomputable
    return float(0 if value is None else value)


def _text(value: Any) -> str:
    if isinstance(value, list):
        raise Uncomputable
    return f"{value:.15g}" if isinstance(value, float) else str("" if value is None else value)


def _arithmetic(operation: Callable[[float, float], float]) -> Callable[[Any, Any], float]:
    return lambda left, right: operation(number(left), number(right))


def _comparison(sign: str) -> Callable[[Any, Any], bool]:
    def compare(left: Any, right: Any) -> bool:
        if isinstance(left, str) or isinstance(right, str):
            return bool(_COMPARISONS[sign](_text(left).casefold(), _text(right).casefold()))
        return bool(_COMPARISONS[sign](round(number(left), 9), round(number(right), 9)))

    return compare


def _numbers(*arguments: Any) -> Iterator[float]:
    """The numbers among values and ranges; text and blanks are passed over."""
    for argument in arguments:
        if isinstance(argument, list):
            yield from _numbers(*argument)
        elif isinstance(argument, int | float):
            yield argument


def _rounding(mode: str) -> Callable[[Any, Any], float]:
    return lambda value, places: float(
        Decimal(f"{number(value):.15g}").quantize(Decimal(1).scaleb(-int(number(places))), mode)
    )


def _meets(value: Any, criterion: Any) -> bool:
    match = _CRITERION.fullmatch(_text(criterion))
    if match is None or "*" in match[2] or "?" in match[2]:
        raise Uncomputable
    sign, wanted = match[1] or "=", match[2]
    if not re.fullmatch(r"-?\d+(\.\d+)?", wanted):
        return _comparison(sign)(_text(value), wanted)
    return (
        _comparison(sign)(value, float(wanted)) if isinstance(value, int | float) else sign == "<>"
    )


def _sum_ifs(values: list[Any], *tests: Any) -> float:
    verdicts = (
        [_meets(cell, test) for cell in cells]
        for cells, test in zip(tests[::2], tests[1::2], strict=True)
    )
    return math.fsum(
        _numbers(*(value for value, *met in zip(values, *verdicts, strict=True) if all(met)))
    )


def _look_up_row(wanted: Any, table: Any, column: Any, approximate: Any = True) -> Any:
    if not isinstance(table, Range) or not 1 <= number(column) <= table.width:
        raise Uncomputable
    fits = _comparison("<=" if approximate else "=")
    found = [
        table[start + int(column) - 1]
        for start in range(0, len(table), table.width)
        if (key := table[start]) is not None
        and isinstance(key, str) == isinstance(wanted, str)
        and fits(key, wanted)
    ]
    if not found:
        raise Uncomputable if {"*", "?"} & set(_text(wanted)) else NotFound
    return found[-1 if approximate else 0]


# Each with its precedence.
OPERATORS: dict[str, tuple[int, Callable[[Any, Any], Any]]] = {
    **{sign: (1, _comparison(sign)) for sign in _COMPARISONS},
    "&": (2, lambda left, right: _text(left) + _text(right)),
    "+": (3, _arithmetic(operator.add)),
    "-": (3, _arithmetic(operator.sub)),
    "*": (4, _arithmetic(operator.mul)),
    "/": (4, _arithmetic(operator.truediv)),
    "^": (5, _arithmetic(math.pow)),
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "ABS": lambda value: abs(number(value)),
    "AND": lambda *values: all(_numbers(*values)),
    "AVERAGE": lambda *values: fmean(_numbers(*values)),
    "CONCATENATE": lambda *values: "".join(map(_text, values)),
    "COUNT": lambda *values: len(list(_numbers(*values))),
    "COUNTIF": lambda cells, test: _sum_ifs([1] * len(cells), cells, test),
    "INT": lambda value: math.floor(number(value)),
    "MAX": lambda *values: max(_numbers(*values), default=0),
    "MIN": lambda *values: min(_numbers(*values), default=0),
    "OR": lambda *values: any(_numbers(*values)),
    "PRODUCT": lambda *values: math.prod(_numbers(*values)),
    "ROUND": _rounding(ROUND_HALF_UP),
    "ROUNDDOWN": _rounding(ROUND_DOWN),
    "ROUNDUP": _rounding(ROUND_UP),
    "SUM": lambda *values: math.fsum(_numbers(*values)),
    "SUMIF": lambda cells, test, values=None: _sum_ifs(values or cells, cells, test),
    "SUMIFS": _sum_ifs,
    "SUMPRODUCT": lambda *ranges: math.fsum(
        math.prod(map(number, row)) for row in zip(*ranges, strict=True)
    ),
    "VLOOKUP": _look_up_row,
}
