"""The text of a check → a tree. The language is too small to do anything but arithmetic, and is never run as Python."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from pagesight.schema.nodes import shown, suggestion

COMPARISONS = ("==", "!=", "<=", ">=", "<", ">")
FUNCTIONS = {"sum": 1, "count": 1, "abs": 1, "previous": 1, "ifnull": 2}  # and how many values each takes
_LEVELS = (("or",), ("and",), COMPARISONS, ("+", "-"), ("*", "/"))  # the loosest first
_TOKEN = re.compile(
    r"(?P<number>[0-9]+(?:\.[0-9]+)?)|(?P<name>[^\W\d]\w*(?:\.\w+)*|`[^`]+`)|(?P<mark>[=!<>]=|[-+*/(),<>])|(?P<odd>\S)"
)
_MOST_TOKENS, _LONGEST, _DEEPEST = 200, 1000, 12


class ExpressionError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Term:
    op: str  # "number", "field", "negate", "not", an operator or a function
    terms: tuple[Term, ...] = ()
    text: str = ""  # of a number, or a field's path

    def walk(self) -> Iterator[Term]:
        yield self
        for term in self.terms:
            yield from term.walk()

    @property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(term.text for term in self.walk() if term.op == "field"))

    def within(self, *functions: str) -> list[str]:
        """The fields to which one of the functions is applied."""
        return list(dict.fromkeys(name for term in self.walk() if term.op in functions for name in term.fields))


@lru_cache(maxsize=256)
def parse_expression(text: str) -> Term:
    tokens = [(match.lastgroup or "", match[0]) for match in _TOKEN.finditer(text[:_LONGEST])]
    if len(text) > _LONGEST or len(tokens) > _MOST_TOKENS:
        raise ExpressionError("is too long; split it into several")
    parser = _Parser([("end", ""), *reversed(tokens)])
    term = parser.level(0, 0)
    parser.expect("")
    return term


class _Parser:
    def __init__(self, stack: list[tuple[str, str]]) -> None:
        self._stack = stack

    def level(self, level: int, depth: int) -> Term:
        if depth > _DEEPEST:
            raise ExpressionError("is nested too deeply; simplify it")
        if level == len(_LEVELS):
            return self._operand(depth)
        compares = _LEVELS[level] is COMPARISONS
        if compares and self._take("not"):
            return Term("not", (self.level(level, depth + 1),))
        term = self.level(level + 1, depth)
        while op := self._take(*_LEVELS[level]):
            term = Term(op, (term, self.level(level + 1, depth)))
            if compares and self._take(*COMPARISONS):
                raise ExpressionError("compares three values at once; join two comparisons with `and`")
        return term

    def expect(self, word: str) -> None:
        if self._stack[-1][1] != word:
            raise self._unexpected()
        self._stack.pop()

    def _take(self, *words: str) -> str:
        return self._stack.pop()[1] if self._stack[-1][1] in words else ""

    def _operand(self, depth: int) -> Term:
        if self._take("-"):
            return Term("negate", (self.level(len(_LEVELS), depth + 1),))
        if self._take("("):
            term = self.level(0, depth + 1)
            self.expect(")")
            return term
        if self._stack[-1][0] not in ("number", "name"):
            raise self._unexpected()
        kind, word = self._stack.pop()
        if kind == "number":
            return Term("number", text=word)
        return self._call(word, depth) if self._take("(") else Term("field", text=word.strip("`"))

    def _call(self, name: str, depth: int) -> Term:
        if name not in FUNCTIONS:
            raise ExpressionError(f"has the unknown function {shown(name)}; {suggestion(name, FUNCTIONS)}")
        terms = [self.level(0, depth + 1)]
        while self._take(","):
            terms.append(self.level(0, depth + 1))
        self.expect(")")
        if len(terms) != FUNCTIONS[name]:
            raise ExpressionError(f"gives {name} {len(terms)} in place of {FUNCTIONS[name]} values; correct that")
        return Term(name, tuple(terms))

    def _unexpected(self) -> ExpressionError:
        word = self._stack[-1][1]
        if not word:
            return ExpressionError("ends too early; complete it, and close its parentheses")
        remedy = "compare with ==" if word == "=" else "use fields, numbers, + - * /, comparisons, `and` and `or`"
        return ExpressionError(f"has an unexpected {shown(word)}; {remedy}")
