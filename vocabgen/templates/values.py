"""What a field can hold, and the arithmetic and functions that work on it.

Numbers are decimals, so 0.1 + 0.2 is 0.3, and no number or text can grow past a small bound.
"""

import ast
import operator
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

MAX_TEXT = 5_000
PLACES = 10

# Its methods refuse text, which closes off `"a" * n` and `"%9999s" % n`.
ARITHMETIC = Context(prec=40, rounding=ROUND_HALF_UP, Emax=17, Emin=-40)

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,18}(?:\.[0-9]{1,18})?|\.[0-9]{1,18})")

Value = str | Decimal | bool


class Typed(Decimal):
    """A number that is shown as it was typed, such as 010."""

    text: str


def value_of(text: str) -> Value:
    """What a typed value is worth in an expression."""
    if not _NUMBER.fullmatch(text):
        return text
    number = Typed(text)
    number.text = text
    return number


def text_of(value: Value) -> str:
    """A value as an item shows it."""
    if isinstance(value, str):
        return value
    if isinstance(value, Typed):
        return value.text
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, Decimal):
        raise TypeError
    text = f"{ARITHMETIC.plus(value):f}"
    if len(text.partition(".")[2]) > PLACES:
        return text_of(ARITHMETIC.normalize(_round(value, Decimal(PLACES))))
    return text


def whole(number: Decimal) -> int:
    """A number that is to count places or letters."""
    if not isinstance(number, Decimal) or number != int(number):
        raise TypeError
    return int(number)


def _bounded(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise OverflowError
    return text


def _add(left: Any, right: Any) -> Value:
    if isinstance(left, str) and isinstance(right, str):
        return _bounded(left + right)
    return ARITHMETIC.add(left, right)


def _remainder(left: Decimal, right: Decimal) -> Decimal:
    # Decimal's own takes the sign of the left, which would put an hour before 0 at -1, not 11.
    rest = ARITHMETIC.remainder(left, right)
    return ARITHMETIC.add(rest, right) if rest and (rest < 0) != (right < 0) else rest


def _quotient(left: Decimal, right: Decimal) -> Decimal:
    return ARITHMETIC.divide_int(ARITHMETIC.subtract(left, _remainder(left, right)), right)


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    # A fractional power takes as long as a hundred other operations.
    if not ARITHMETIC.is_zero(ARITHMETIC.remainder(exponent, 1)):
        raise TypeError
    if not base and exponent < 0:
        raise ZeroDivisionError
    return ARITHMETIC.power(base, exponent)


def _round(number: Decimal, places: Decimal = Decimal(0)) -> Decimal:
    return ARITHMETIC.quantize(number, ARITHMETIC.scaleb(1, -whole(places)))


def _equal(left: Any, right: Any) -> bool:
    if isinstance(left, str) != isinstance(right, str):
        return text_of(left) == text_of(right)
    return bool(left == right)


def _within(part: Value, collection: Any) -> bool:
    if isinstance(collection, list):
        return any(_equal(part, each) for each in collection)
    return text_of(part) in text_of(collection)


def _replace(text: Value, old: Value, new: Value) -> str:
    text, old, new = text_of(text), text_of(old), text_of(new)
    if len(text) + text.count(old) * (len(new) - len(old)) > MAX_TEXT:
        raise OverflowError
    return text.replace(old, new)


OPERATORS: dict[type[ast.AST], Callable[..., Value]] = {
    ast.Add: _add,
    ast.Sub: ARITHMETIC.subtract,
    ast.Mult: ARITHMETIC.multiply,
    ast.Div: ARITHMETIC.divide,
    ast.FloorDiv: _quotient,
    ast.Mod: _remainder,
    ast.Pow: _power,
    ast.USub: ARITHMETIC.minus,
    ast.UAdd: ARITHMETIC.plus,
    ast.Not: operator.not_,
    ast.Eq: _equal,
    ast.NotEq: lambda left, right: not _equal(left, right),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: _within,
    ast.NotIn: lambda part, collection: not _within(part, collection),
}

FUNCTIONS: dict[str, Callable[..., Value]] = {
    "abs": ARITHMETIC.abs,
    "min": min,
    "max": max,
    "round": _round,
    "sqrt": ARITHMETIC.sqrt,
    "str": text_of,
    "len": lambda text: Decimal(len(text_of(text))),
    "lower": lambda text: _bounded(text_of(text).lower()),
    "upper": lambda text: _bounded(text_of(text).upper()),
    "capital": lambda text: _bounded(text_of(text)[:1].upper() + text_of(text)[1:]),
    "replace": _replace,
    "startswith": lambda text, start: text_of(text).startswith(text_of(start)),
    "endswith": lambda text, end: text_of(text).endswith(text_of(end)),
}
