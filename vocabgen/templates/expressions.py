"""Constraints and computed fields: simpleeval, narrowed to the syntax that a template needs."""

import ast
import decimal
from collections.abc import Collection, Mapping
from typing import Any

from simpleeval import SimpleEval

from vocabgen.errors import InputError
from vocabgen.templates.faults import fault, unknown
from vocabgen.templates.values import ARITHMETIC, FUNCTIONS, OPERATORS, Value, text_of, whole

MAX_LENGTH = 1_000
MAX_DEPTH = 40
# How many plain operations a function counts as.
CALL_SIZE = 5

# No attributes, f-strings, comprehensions, lambdas, keywords or shifts.
_SYNTAX = {
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp, ast.Call),
    *(ast.Name, ast.Load, ast.Constant, ast.List, ast.Tuple, ast.Subscript, ast.Slice),
    *OPERATORS,
}


class Expression:
    """An expression that was checked once, to be worked out for many permutations."""

    def __init__(self, where: str, source: str, known: Collection[str]) -> None:
        self.where, self.source = where, source
        self.tree = _parse(where, source)
        self.fields: set[str] = set()
        self.size = 0
        self._check(self.tree, known, 0)
        self.evaluator = SimpleEval(OPERATORS, FUNCTIONS, allowed_attrs={})
        self.evaluator.nodes |= {
            ast.List: self._list,
            ast.Tuple: self._list,
            ast.Subscript: self._pick,
        }

    def evaluate(self, values: Mapping[str, Value]) -> Value:
        """Its value for one permutation."""
        self.evaluator.names = values
        try:
            result = self._value(self.tree)
        except ZeroDivisionError:
            raise self._failure(
                "divides by zero; rule that out with a constraint", values
            ) from None
        except (decimal.Overflow, OverflowError):
            raise self._failure("makes too large a number or too long a text", values) from None
        except IndexError:
            raise self._failure("asks for a place past the end", values) from None
        except (ArithmeticError, ValueError):
            raise self._failure("has no result; rule that out with a constraint", values) from None
        except TypeError:
            cause = "is given the wrong kind or number of values (`str` makes a number text)"
            raise self._failure(cause, values) from None
        if not isinstance(result, Value):
            raise self._failure("gives a list, not one value", values)
        return result

    def holds(self, values: Mapping[str, Value]) -> bool:
        """Whether a constraint is met."""
        result = self.evaluate(values)
        if not isinstance(result, bool):
            raise self._failure("is neither true nor false; compare it, as in `a > b`", values)
        return result

    def _failure(self, cause: str, values: Mapping[str, Value]) -> InputError:
        given = [f"{name} = {text_of(values[name])[:30]}" for name in sorted(self.fields)]
        when = f"with {', '.join(given)}, " if given else ""
        return fault(self.where, f"{when}`{self.source[:80]}` {cause}")

    def _check(self, node: ast.AST, known: Collection[str], depth: int) -> None:
        if depth > MAX_DEPTH:
            raise fault(self.where, "this is too involved; split it into several computed fields")
        if type(node) not in _SYNTAX:
            raise fault(
                self.where,
                f"`{self.source[:80]}` may hold only fields, numbers, quoted text, arithmetic, "
                f"comparisons and the functions {', '.join(FUNCTIONS)}",
            )
        self.size += CALL_SIZE if isinstance(node, ast.Call) else isinstance(node, ast.expr)
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            if node.func.id not in FUNCTIONS:
                raise unknown(self.where, "function", node.func.id, FUNCTIONS)
            children.remove(node.func)
        elif isinstance(node, ast.Call):
            raise fault(self.where, "call a function by its name alone, as in `upper(word)`")
        elif isinstance(node, ast.Name):
            if node.id not in known:
                raise unknown(self.where, "field", node.id, known)
            self.fields.add(node.id)
        elif isinstance(node, ast.Constant) and not isinstance(node.value, str | bool):
            # simpleeval hands back a constant as it finds it in the tree.
            vars(node)["value"] = self._number(node)
        for child in children:
            self._check(child, known, depth + 1)

    def _number(self, node: ast.Constant) -> decimal.Decimal:
        typed = _one_line(self.source).encode()[node.col_offset : node.end_col_offset].decode()
        try:
            return ARITHMETIC.create_decimal(typed)
        except ArithmeticError:
            raise fault(self.where, f"`{typed[:30]}` is not a number of up to 18 digits") from None

    def _value(self, node: ast.AST) -> Any:
        return self.evaluator.eval(self.source, node)

    def _list(self, node: ast.List | ast.Tuple) -> list[Value]:
        return [self._value(element) for element in node.elts]

    def _pick(self, node: ast.Subscript) -> Any:
        source, place = self._value(node.value), node.slice
        source = source if isinstance(source, list) else text_of(source)
        if isinstance(place, ast.Slice):
            ends = (place.lower, place.upper, place.step)
            return source[slice(*(whole(self._value(end)) if end else None for end in ends))]
        return source[whole(self._value(place))]


def _one_line(source: str) -> str:
    return " ".join(source.strip().splitlines())


def _parse(where: str, source: str) -> ast.expr:
    if len(source) > MAX_LENGTH:
        raise fault(where, f"an expression may have {MAX_LENGTH:,} characters at most")
    try:
        return ast.parse(_one_line(source), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise fault(
            where,
            f"`{source[:80]}` is not an expression; compare with == or !=, and put text in quotes",
        ) from None
