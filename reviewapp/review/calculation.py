"""Recomputes a reviewer's sum or date. Nothing is executed: the expression is only walked."""

import ast
import operator
from collections.abc import Callable
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from typing import Any

from dateutil.relativedelta import relativedelta

LONGEST_EXPRESSION = 2000
MOST_BUSINESS_DAYS = 2600
CENT = Decimal("0.01")

Value = Decimal | date


class NotComputable(ValueError):
    pass


class _BusinessDays:
    def __init__(self, count: Decimal) -> None:
        if abs(count) > MOST_BUSINESS_DAYS:
            raise NotComputable("That is too many business days.")
        self.count = int(count)

    def __radd__(self, day: date) -> date:
        step = timedelta(days=1 if self.count > 0 else -1)
        for _ in range(abs(self.count)):
            day += step
            while day.weekday() > 4:
                day += step
        return day

    def __rsub__(self, day: date) -> date:
        return day + _BusinessDays(Decimal(-self.count))


def _round(value: Decimal, places: Decimal = Decimal(0)) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-int(places)), ROUND_HALF_UP)


_OPERATORS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "days": lambda count: relativedelta(days=int(count)),
    "months": lambda count: relativedelta(months=int(count)),
    "years": lambda count: relativedelta(years=int(count)),
    "business_days": _BusinessDays,
    "round": _round,
    "min": min,
    "max": max,
    "abs": abs,
}


def calculate(expression: str) -> Value:
    if len(expression) > LONGEST_EXPRESSION:
        raise NotComputable("The expression is too long.")
    source = " ".join(expression.split())
    try:
        value = _evaluate(ast.parse(source, mode="eval").body, source)
        if isinstance(value, Decimal):
            _round(value, Decimal(2))  # Raises for a number too large to be money.
    except (
        SyntaxError,
        ArithmeticError,
        TypeError,
        ValueError,
        AttributeError,
        RecursionError,
    ) as e:
        raise NotComputable("The expression cannot be worked out.") from e
    if not isinstance(value, Decimal | date):
        raise NotComputable("The expression gives neither a number nor a date.")
    return value


def _evaluate(node: ast.expr, source: str) -> Any:
    match node:
        case ast.Constant(value=int() | float()):
            # From its digits, so that it never passes through a float.
            return Decimal(ast.get_source_segment(source, node) or "")
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_evaluate(operand, source)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            result = _OPERATORS[type(op)](_evaluate(left, source), _evaluate(right, source))
            return Decimal(result.days) if isinstance(result, timedelta) else result
        case ast.Call(func=ast.Name(id="date"), args=[ast.Constant(value=str(day))]):
            return date.fromisoformat(day)
        case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*(_evaluate(argument, source) for argument in args))
    raise NotComputable("The expression holds something that is not arithmetic.")


def agrees(value: Value, stated: str) -> bool:
    """Whether a reviewer's result is this value, to the precision that it was stated with."""
    if isinstance(value, date):
        return stated.strip() == value.isoformat()
    try:
        number = Decimal(stated.replace(",", "").strip(" $£€%"))
        return abs(value.quantize(number, ROUND_HALF_UP) - number) <= CENT
    except InvalidOperation:
        return False


def written(value: Value) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if value == value.to_integral_value() and value.as_tuple().exponent != -2:
        return f"{value:.0f}"
    return str(_round(value, Decimal(2 if abs(value) >= 1 else 4)))
