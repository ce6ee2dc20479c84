"""Works out formulas in a workbook that was written by a program and never opened."""

from collections import deque
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils import range_boundaries

from reviewapp.documents.sheets.dates import date_functions
from reviewapp.documents.sheets.functions import (
    FUNCTIONS,
    OPERATORS,
    NotFound,
    Range,
    Uncomputable,
    number,
)

# An expression is worked out only when called, so that IF leaves its other branch alone.
Expression = Callable[[], Any]

_FAILURES = (ArithmeticError, LookupError, RecursionError, TokenizerError, TypeError, ValueError)
_LARGEST_RANGE = 1_000_000


class Address(NamedTuple):
    sheet: str
    row: int
    column: int


class Calculator:
    def __init__(
        self, values: Mapping[Address, Any], formulas: Mapping[Address, str], epoch: datetime
    ) -> None:
        self._functions = FUNCTIONS | date_functions(epoch)
        self._values = {
            address: value for address, value in values.items() if address not in formulas
        }
        self._formulas = formulas
        self._begun: set[Address] = set()
        self._last_row = max((address.row for address in (*values, *formulas)), default=0)
        self._sheets = {address.sheet.casefold(): address.sheet for address in (*values, *formulas)}

    def value(self, address: Address) -> Any:
        if address in self._values or address not in self._formulas:
            return self._values.get(address)
        if address in self._begun:  # It depends on itself, or has failed before.
            raise Uncomputable
        self._begun.add(address)
        try:
            result = _Parser(
                self._formulas[address], lambda text: self._look_up(text, address), self._functions
            ).whole()()
        except _FAILURES as error:
            raise Uncomputable from error
        if isinstance(result, list):
            raise Uncomputable
        return self._values.setdefault(address, 0 if result is None else result)

    def _look_up(self, reference: str, origin: Address) -> Any:
        """A cell's value, or a range's as a list."""
        name, _, cells = reference.rpartition("!")
        sheet = (
            self._sheets[name.strip("'").replace("''", "'").casefold()] if name else origin.sheet
        )
        left, top, right, bottom = range_boundaries(cells)
        if left is None or right is None or (top is None and ":" not in cells):
            raise Uncomputable
        rows, columns = range(top or 1, (bottom or self._last_row) + 1), range(left, right + 1)
        if len(rows) * len(columns) > _LARGEST_RANGE:
            raise Uncomputable
        values = [self.value(Address(sheet, row, column)) for row in rows for column in columns]
        return Range(values, len(columns)) if ":" in cells else values[0]


class _Parser:
    def __init__(
        self,
        formula: str,
        look_up: Callable[[str], Any],
        functions: Mapping[str, Callable[..., Any]],
    ) -> None:
        self._tokens = deque(
            token for token in Tokenizer(formula).items if token.type != Token.WSPACE
        )
        self._look_up, self._functions = look_up, functions

    def whole(self) -> Expression:
        expression = self._expression()
        if self._tokens:
            raise Uncomputable
        return expression

    def _expression(self, above: int = 0) -> Expression:
        left = self._term()
        while self._next_is(Token.OP_IN) and OPERATORS[self._tokens[0].value][0] > above:
            precedence, operation = OPERATORS[self._tokens.popleft().value]
            left = _applied(operation, [left, self._expression(precedence)])
        return left

    def _term(self) -> Expression:
        token = self._tokens.popleft()
        if token.type == Token.OP_PRE:
            sign = -1 if token.value == "-" else 1
            return _applied(lambda value: sign * number(value), [self._term()])
        term = self._operand(token) if token.type == Token.OPERAND else self._call(token)
        if self._next_is(Token.OP_POST):
            self._tokens.popleft()
            return _applied(lambda value: number(value) / 100, [term])
        return term

    def _operand(self, token: Token) -> Expression:
        readers: dict[str, Callable[[str], Any]] = {
            Token.NUMBER: float,
            Token.TEXT: lambda text: text[1:-1].replace('""', '"'),
            Token.LOGICAL: lambda text: text == "TRUE",
            Token.RANGE: self._look_up,
        }
        return lambda: readers[token.subtype](token.value)

    def _call(self, opener: Token) -> Expression:
        """A function's call, or an expression in brackets."""
        if opener.subtype != Token.OPEN:
            raise Uncomputable
        arguments = [self._expression()]
        while self._tokens.popleft().type == Token.SEP:
            arguments.append(self._expression())
        name = opener.value[:-1].upper()
        if name == "IF":
            arguments.append(lambda: False)
            test, then, otherwise = arguments[:3]
            return lambda: then() if number(test()) else otherwise()
        if name == "IFERROR":
            return _with_fallback(*arguments)
        return _applied(self._functions[name], arguments) if name else arguments[0]

    def _next_is(self, kind: str) -> bool:
        return bool(self._tokens) and self._tokens[0].type == kind


def _with_fallback(attempt: Expression, fallback: Expression) -> Expression:
    """Only the sheet's own errors fall back: a formula that is beyond us is still reported."""

    def result() -> Any:
        try:
            return attempt()
        except (NotFound, ZeroDivisionError):
            return fallback()

    return result


def _applied(function: Callable[..., Any], arguments: list[Expression]) -> Expression:
    return lambda: function(*(argument() for argument in arguments))
