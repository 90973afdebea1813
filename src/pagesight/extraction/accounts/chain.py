"""Signs by the running balance: the amounts between two balances make up their difference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice, product
from typing import NamedTuple

from pagesight.extraction.accounts.balances import Stated

_MOST_OPEN = 10  # amounts without a sign between two balances
_CENT = Decimal("0.01")


class Row(NamedTuple):
    at: int
    top: float
    amount: Decimal  # without its sign
    sign: int  # 0 if the page does not say
    balance: Decimal | None


class Link(NamedTuple):
    rows: list[Row]
    start: Decimal
    end: Decimal
    is_stated: bool  # one of its ends is no row's balance


@dataclass(slots=True)
class Chain:
    signs: dict[int, int] = field(default_factory=dict)  # of the rows that add up
    broken: list[Link] = field(default_factory=list)
    held: int = 0


def follow(rows: Sequence[Row], stated: Sequence[Stated], *, owed: bool, newest_first: bool) -> Chain:
    """In the direction, and with the meaning of the balance, under which most adds up."""
    chains = (
        _solve(list(_links(rows, stated, backwards)), -1 if grows else 1)
        for backwards in (newest_first, not newest_first)
        for grows in (owed, not owed)
    )
    return min(chains, key=lambda chain: len(chain.broken) - chain.held)


def _links(rows: Sequence[Row], stated: Sequence[Stated], backwards: bool) -> Iterator[Link]:
    turn = -1 if backwards else 1
    placed = sorted(((turn * each.label.top, each) for each in stated), key=lambda pair: pair[0])
    first, last = min(turn * row.top for row in rows), max(turn * row.top for row in rows)
    before, after = [each for top, each in placed if top < first], [each for top, each in placed if top > last]
    inner = [(top, each) for top, each in placed if first <= top <= last]
    # A summary may give both ends in one place, unless there are several accounts.
    opening = [each for each in reversed(before) if each.kind != "closing"]
    closing = [each for each in after if each.kind != "opening"]
    if not inner:
        opening += [each for each in after if each.kind == "opening"]
        closing += [each for each in reversed(before) if each.kind == "closing"]
    steps: list[tuple[float, Row | Stated]] = [(turn * row.top, row) for row in rows[::turn]]
    events = [each for _, each in sorted([*steps, *inner], key=lambda pair: pair[0])] if inner else rows[::turn]
    start, is_stated, run = opening[0].value if opening else None, True, list[Row]()
    for event in (*events, *closing[:1]):
        if isinstance(event, Row):
            run.append(event)
            end, is_judged = event.balance, True
        else:
            end, is_judged = event.value, event.kind == "closing" or (event.kind == "either" and bool(run))
        if end is not None:
            if start is not None and is_judged:
                yield Link(run, start, end, is_stated or isinstance(event, Stated))
            start, is_stated, run = end, isinstance(event, Stated), []


def _solve(links: Sequence[Link], meaning: int) -> Chain:
    chain = Chain()
    for link in links:
        unsigned = [row for row in link.rows if not row.sign and row.amount]
        if len(unsigned) > _MOST_OPEN:
            continue
        rest = meaning * (link.end - link.start) - sum(row.sign * row.amount for row in link.rows)
        fitting = (
            signs
            for signs in product((-1, 1), repeat=len(unsigned))
            if abs(rest - sum(sign * row.amount for sign, row in zip(signs, unsigned, strict=True))) < _CENT
        )
        found = list(islice(fitting, 2))
        if not found:
            chain.broken.append(link)
            continue
        chain.held += bool(link.rows)
        if len(found) == 1:
            chain.signs |= {row.at: row.sign or 1 for row in link.rows}
            chain.signs |= {row.at: sign for row, sign in zip(unsigned, found[0], strict=True)}
    return chain
