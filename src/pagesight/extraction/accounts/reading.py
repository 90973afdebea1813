"""The rows of a list with a running balance → transactions."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from pagesight.extraction.accounts.balances import Stated, is_whole_label, kind_of, stated_balances
from pagesight.extraction.accounts.chain import Chain, Link, Row, follow
from pagesight.extraction.accounts.days import once_a_day, with_years
from pagesight.extraction.accounts.signs import is_card, mark_after, said_signs
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.checks.choosing import is_settled, rules_of
from pagesight.extraction.checks.evaluating import Judge
from pagesight.extraction.checks.values import facts_of, first_of, read_values
from pagesight.extraction.matching.meaning import concepts_in
from pagesight.extraction.outcome import Match, Outcome
from pagesight.extraction.records.notices import field_not_found
from pagesight.layout.rows import level, stacked
from pagesight.model import Notice


class Account(NamedTuple):
    amount: Seeker
    balance: Seeker


def account_of(document: Document) -> Account | None:
    """A check that ties one amount to a balance and the one before it."""
    money = {each.name: each for each in document.seekers if each.field.type == "money" and not each.field.many}
    for rule in rules_of(document):
        if len(rule.fields) == 2 and money.keys() >= set(rule.fields) and (earlier := rule.within("previous")):
            balance = next((name for name in earlier if "balance" in concepts_in(name)), earlier[0])
            (amount,) = set(rule.fields) - {balance}
            return None if money[amount].field.optional else Account(money[amount], money[balance])
    return None


def read_account(document: Document, outcome: Outcome, account: Account, fixed: Collection[str] = ()) -> Outcome:
    amount, balance = account.amount.name, account.balance.name
    facts = facts_of(document, outcome.matches, [amount])
    unread = [row for row, own in zip(outcome.matches, facts, strict=True) if own[amount] is None]
    rows = [replace(row, values=dict(row.values)) for row in outcome.matches if row not in unread]
    figures = [row.values[amount][0] for row in rows]
    stated = list(stated_balances(document, account.balance, figures))
    rows = [row for row in rows if not _states_balance(row, stated)]
    if not rows:
        return replace(outcome, matches=unread)
    own = {value.block for row in rows for values in row.values.values() for value in values}
    stated = [each for each in stated if each.figure.block not in own]
    labels = {each.label.text for each in stated}
    notices = [n for n in outcome.notices if n.code != "dropped-row" or labels.isdisjoint(e.text for e in n.evidence)]
    days = [seeker for seeker in document.seekers if seeker.field.type == "date" and not seeker.field.many]
    for seeker in days:
        once_a_day(document, rows, seeker, amount)
        notices += with_years(document, rows, seeker)
    _keep_own_balances(document, rows, account)
    dates = read_values(document, days[0].field, [first_of(row, days[0].name) for row in rows]) if days else []
    dates = [each for each in dates if isinstance(each, date)]
    newest_first = bool(dates) and dates[0] > dates[-1]
    chain, unsigned = _sign(document, rows, account, stated, newest_first)
    if account.balance.field.optional and balance not in fixed and not _is_balance(document, rows, account, chain):
        for row in rows:
            row.values.pop(balance, None)
        notices.append(field_not_found(balance))
        chain, unsigned = _sign(document, rows, account, stated, newest_first)
    for before, row in pairwise(rows):
        top, bottom = before.values[amount][0].block.top, row.values[amount][0].block.top
        row.starts_anew = any(top < each.label.top < bottom for each in stated)
    if len(chain.signs) == len(rows) and not chain.broken:
        notices = [each for each in notices if not is_settled(each, rows, {amount, balance})]
    notices += _doubts(document, rows, account, chain, unsigned)
    return replace(outcome, matches=[*rows, *unread], notices=notices)


def _states_balance(row: Match, stated: Sequence[Stated]) -> bool:
    values = [value for own in row.values.values() for value in own]
    kinds = {kind_of(value.text) for value in values if is_whole_label(value.block.text)} - {None}
    is_stated = bool(kinds) and any(each.figure.overlaps(value) for each in stated for value in values)
    return is_stated or bool(kinds - {"either"})


def _keep_own_balances(document: Document, rows: Sequence[Match], account: Account) -> None:
    """A balance that several rows were given belongs to the one on whose line it stands."""
    name, holders = account.balance.name, dict[tuple[int, int], list[Match]]()
    for row in rows:
        if value := first_of(row, name):
            holders.setdefault(value.place, []).append(row)
            is_negative = "-" in value.text or value.text.upper().endswith("DR")
            if mark_after(document, value) < 0 and not is_negative:
                row.negated |= {name}
    for row in (row for own in holders.values() if len(own) > 1 for row in own):
        if account.balance.field.optional and not level(
            row.values[name][0].block, row.values[account.amount.name][0].block
        ):
            del row.values[name]


def _sign(
    document: Document, rows: Sequence[Match], account: Account, stated: Sequence[Stated], newest_first: bool
) -> tuple[Chain, list[Match]]:
    """Turns the amounts that need it. Also gives the rows whose sign nothing settles."""
    name, owed = account.amount.name, is_card(document)
    figures = [row.values[name][0] for row in rows]
    values: list[Decimal] = read_values(document, account.amount.field, figures)
    balances = [each[account.balance.name] for each in facts_of(document, rows, [account.balance.name])]
    said = said_signs(document, figures, values, owed)

    def followed(signs: Sequence[int]) -> Chain:
        steps = zip(figures, values, signs, balances, strict=True)
        entries = [Row(at, f.block.top, abs(v), sign, b) for at, (f, v, sign, b) in enumerate(steps)]
        return follow(entries, stated, owed=owed, newest_first=newest_first)

    chain = followed(said)
    # Balances that stand close together outweigh what the page seemed to say.
    if chain.broken and 2 * sum(each is not None for each in balances) > len(rows):
        free = followed([0] * len(rows))
        chain = free if len(free.broken) < len(chain.broken) else chain
    signs = [chain.signs.get(at, sign) for at, sign in enumerate(said)]
    for at in [at for at, sign in enumerate(signs) if not sign]:
        # Where money in and money out have a column each, the settled rows tell which is which.
        lane = {sign for other, sign in chain.signs.items() if stacked(figures[other].block, figures[at].block)}
        signs[at] = lane.pop() if len(lane) == 1 < len(set(chain.signs.values())) else 0
    turns = [bool(sign) and (sign < 0) != (value < 0) for sign, value in zip(signs, values, strict=True)]
    # The schema's own rule has the last word on which way is negative.
    ways = [turns, [turn != bool(sign) for turn, sign in zip(turns, signs, strict=True)]]
    _turn(rows, name, min(ways, key=lambda way: len(_breaks(document, _turn(rows, name, way)))))
    return chain, [row for row, sign, value in zip(rows, signs, values, strict=True) if value and not sign]


def _turn(rows: Sequence[Match], name: str, turns: Sequence[bool]) -> Sequence[Match]:
    for row, turn in zip(rows, turns, strict=True):
        row.negated = row.negated | {name} if turn else row.negated - {name}
    return rows


def _breaks(document: Document, rows: Sequence[Match]) -> set[int]:
    rules = [rule for rule in rules_of(document) if rule.within("previous")]
    facts = facts_of(document, rows, {name for rule in rules for name in rule.fields})
    judge = Judge(facts, {at for at, row in enumerate(rows) if row.starts_anew})
    return {at for at in range(len(rows)) for rule in rules if False in judge.verdicts(rule, at)}


def _is_balance(document: Document, rows: Sequence[Match], account: Account, chain: Chain) -> bool:
    """A column that never adds up, and that no head calls a balance, holds something else."""
    first = next(filter(None, (first_of(row, account.balance.name) for row in rows)), None)
    if not first or chain.held or not chain.broken:
        return True
    heads = document.layout.above(first.block, first.block.top)
    return any("balance" in concepts_in(head.text) or account.balance.labels.name(head.text) for head in heads[:3])


def _doubts(
    document: Document, rows: Sequence[Match], account: Account, chain: Chain, unsigned: Sequence[Match]
) -> Iterator[Notice]:
    name, told = account.amount.name, _breaks(document, rows)

    def notice(code: str, message: str, about: Sequence[Match]) -> Notice:
        figures = (row.values[name][0] for row in about)
        places = tuple(part for each in figures for part in document.layout.evidence(each.block, each.start, each.end))
        return Notice(code, message, field=name, evidence=places)

    for link in (link for link in chain.broken if not _is_told(link, told)):
        numbers = sorted(row.at + 1 for row in link.rows)
        which = f"The amounts of records {numbers[0]} to {numbers[-1]} do not lead" if numbers else "No record leads"
        which = f"The amount of record {numbers[0]} does not lead" if len(numbers) == 1 else which
        message = f"{which} from the balance {link.start} to {link.end}. A value may be misread, or a row missing."
        yield notice("check-failed", message, [rows[row.at] for row in link.rows])
    if unsigned:
        message = f"Nothing says whether {name} is money in or out in {len(unsigned)} records, so it is as printed."
        yield notice("doubtful-field", message, unsigned)


def _is_told(link: Link, told: set[int]) -> bool:
    """The schema's own rule sees only neighbours that both have a balance."""
    return len(link.rows) == 1 and not link.is_stated and not told.isdisjoint({link.rows[0].at, link.rows[0].at + 1})
