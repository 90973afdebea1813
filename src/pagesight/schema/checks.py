"""Refusing a check that makes no sense for the schema's fields."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pagesight.schema.expressions import COMPARISONS, ExpressionError, Term, parse_expression
from pagesight.schema.model import Field
from pagesight.schema.nodes import Node, shown, suggestion
from pagesight.tagging.types import TYPES

_MOST = 50
_NUMBER, _TRUTH, _OTHER = "a number", "a comparison", "a value that is no number"


class _Kind(NamedTuple):
    name: str
    over: str = ""  # the list for each of whose items it has a value


def build_checks(node: Node, fields: Sequence[Field]) -> tuple[str, ...]:
    kinds, checks = dict(_kinds(fields, "", "")), []
    if len(node.items()) > _MOST:
        raise node.fault(f"there are over {_MOST} checks; keep those that matter")
    for item in node.items():
        text = " ".join(item.word("a check").split())
        try:
            term = parse_expression(text)
            if _kind(term, kinds).name != _TRUTH or not term.fields:
                raise ExpressionError("compares no field; write it like `sum(lines.amount) == total`")
        except ExpressionError as error:
            raise item.fault(f"the check {shown(text)} {error}") from None
        checks.append(text)
    return tuple(checks)


def _kinds(fields: Sequence[Field], prefix: str, over: str) -> Iterator[tuple[str, _Kind]]:
    lists = {field.name for field in fields if field.many and field.join is None}
    for field in fields:
        path, whole = prefix + field.name, field.of or field.name
        if whole in lists and over:
            yield path, _Kind(_OTHER, over)
            continue
        own = prefix + whole if whole in lists else over
        name = _NUMBER if TYPES[field.type].numeric else f"a {field.type}" if field.type in ("date", "time") else _OTHER
        if field.fields:
            yield from _kinds(field.fields, f"{path}.", own)
        if field.many or not field.fields:
            yield path, _Kind(name if field.join is None else _OTHER, own)


def _kind(term: Term, known: dict[str, _Kind]) -> _Kind:
    if term.op == "number":
        return _Kind(_NUMBER)
    if term.op == "field":
        if term.text not in known:
            raise ExpressionError(f"names {shown(term.text)}, which is no field; {suggestion(term.text, known)}")
        return known[term.text]
    kinds = [_kind(each, known) for each in term.terms]
    lists = sorted({kind.over for kind in kinds} - {""})
    if len(lists) > 1:
        raise ExpressionError(f"mixes the lists {shown(lists[0])} and {shown(lists[1])}; put one in `sum` or `count`")
    if term.op in ("sum", "count") and term.terms[0].within("sum", "count"):
        raise ExpressionError(f"has a sum or a count within `{term.op}`; move it out")
    over, first = "".join(lists), kinds[0].name
    if term.op == "count":
        return _Kind(_NUMBER)
    if term.op == "previous":
        return kinds[0]
    is_alike = term.op in (*COMPARISONS, "ifnull") and first not in (_TRUTH, _OTHER)
    needed = _TRUTH if term.op in ("and", "or", "not") else first if is_alike else _NUMBER
    for each, kind in zip(term.terms, kinds, strict=True):
        if kind.name != needed:
            what = shown(each.text) if each.text else kind.name
            raise ExpressionError(f"has {what} where {needed} is needed; check the types of its fields")
    return _Kind(_TRUTH if term.op in COMPARISONS else needed, "" if term.op == "sum" else over)
