"""Rows that add up others, known by their words or by arithmetic."""

import re
from collections import Counter
from itertools import takewhile

from pagesight.layout.structure.grids.figures import amount_of, is_figure
from pagesight.layout.structure.grids.tables import Row

_WORDS = (
    r"(?:sub|sous|grand)?[- ]?tota(?:ls?|le|li|les|ux|al|is|lt)|subtotaal|ttl|sum|summe|summa|suma|soma|somma|somme|"
    r"(?:zwischen|gesamt|end|netto|brutto)summe|(?:gesamt|rechnungs|netto|brutto|end)betrag|(?:ins)?gesamt|zusammen|"
    r"übertrag|i alt|yhteensä|kokku|kopā|iš viso|razem|ogółem|łącznie|celkem|spolu|součet|összesen|ukupno|skupaj|"
    r"(?:ara |genel )?toplam|jumlah|tổng(?: cộng)?|σύνολο|итого|всего|всього|разом|общо|укупно|المجموع|الإجمالي|סה.כ|"
    r"कुल|รวม|합계|소계|총계|(?:amount|balance) due|(?:brought|carried) forward|net à payer|"
    r"(?:opening|closing|beginning|starting|ending|previous|new) balance|(?:alter|neuer) (?:saldo|kontostand)|"
    r"(?:anfangs|end|schluss|begin|eind)saldo|(?:ancien|nouveau) solde|saldo (?:anterior|ini[cz]iale?|finale?)"
)
_TOTAL = re.compile(rf"(?<!\w)(?:{_WORDS})(?!\w)|[合小总總総]\s?[计計]", re.IGNORECASE)
_MEAN = re.compile(
    r"(?<!\w)(?:mean|average|median|(?:durch)?schnitt|mittel(?:wert)?|moyenne|m[eé]dia|promedio|gemiddelde?|średnia|"
    r"průměr|среднее|в среднем)\W*$|平均$",
    re.IGNORECASE,
)
_LONGEST_LABEL = 60  # characters
_ROUNDING = 0.002  # the share by which a sum of rounded figures may be off
_FEWEST_ADDENDS = 2
_FOOT_SLOTS = 3
_LONGEST_FOOT = 4  # rows after the last total


def find_totals(rows: list[Row]) -> set[Row]:
    amounts = [{s.first: a for s in row.slots if is_figure(s.text) and (a := amount_of(s.text))} for row in rows]
    sizes = Counter(len(row.slots) for row in rows)
    usual = max(sizes, key=lambda size: size * size * sizes[size])  # an invoice may have more totals than lines
    plain = 2 * sum(map(_is_bold, rows)) < len(rows)
    totals: set[Row] = set()
    section, whole = _Sums(), _Sums()
    for row, own in zip(rows, amounts, strict=True):
        is_named = any(_TOTAL.search(slot.text) for slot in row.slots[:_FOOT_SLOTS])
        agreeing = max(section.agreeing(own, is_named), whole.agreeing(own, is_named))
        hints = (plain and _is_bold(row)) + (len(row.slots) < usual) + (row is rows[-1]) + row.is_foot
        if _is_total(row, len(own), agreeing, hints):
            totals.add(row)
            section = _Sums()
        else:
            section.add(own)
            whole.add(own)
    # Tax, carriage and the like follow the lines of an invoice, among its totals and as short as they are.
    foot = list(takewhile(lambda row: row in totals or len(row.slots) < min(usual, _FOOT_SLOTS), reversed(rows)))
    if not totals.isdisjoint(foot):
        totals.update(row for row in foot if row.slots[0].first > rows[0].slots[0].first or usual > _FOOT_SLOTS)
    totals.update(_after_totals(rows, totals))
    doubled = {lane: 2 * amount for lane, amount in amounts[0].items()}
    if rows[0] not in totals and whole.rows > _FEWEST_ADDENDS + 1 and 2 * whole.agreeing(doubled) > len(doubled):
        totals.add(rows[0])
    return totals


def _after_totals(rows: list[Row], totals: set[Row]) -> list[Row]:
    """The rows from the last record on, if they open with a total and skip a lane that every record fills."""
    first = next((number for number, row in enumerate(rows) if number and row in totals), 0)
    if first < _FEWEST_ADDENDS:
        return []
    always = set.intersection(*({slot.first for slot in row.slots} for row in rows[1:first]))

    def skips(row: Row) -> bool:
        return not always.intersection(range(row.slots[-1].first)) <= {slot.first for slot in row.slots}

    foot = list(takewhile(lambda row: row in totals or skips(row), reversed(rows)))
    while foot and foot[-1] not in totals:
        foot.pop()
    return foot if len(set(foot) - totals) <= _LONGEST_FOOT else []


def _is_total(row: Row, amounts: int, agreeing: int, hints: int) -> bool:
    if not amounts:
        return False
    labels = [slot.text for slot in row.slots if not is_figure(slot.text) and not slot.spans_rows]
    for label in labels[:2]:
        if len(label) < _LONGEST_LABEL and (match := _TOTAL.search(label)):
            # A name may hold the word, so more than the word alone needs another sign.
            is_bare = not any(map(str.isalpha, label[: match.start()] + label[match.end() :]))
            if (is_bare and len(labels) == 1) or agreeing or hints:
                return True
    if len(labels) == 1 and len(labels[0]) < _LONGEST_LABEL and _MEAN.search(labels[0]) and hints:
        return True
    return agreeing > 0 and 2 * agreeing >= amounts and (agreeing + hints > 2 or (not labels and hints > 0))


def _is_bold(row: Row) -> bool:
    return bool(row.slots[-1].stretches) and row.slots[-1].look.bold


class _Sums:
    def __init__(self) -> None:
        self.rows = 0
        self._sums: dict[int, float] = {}
        self._addends: Counter[int] = Counter()

    def add(self, amounts: dict[int, float]) -> None:
        self.rows += 1
        self._addends.update(amounts.keys())
        for lane, amount in amounts.items():
            self._sums[lane] = self._sums.get(lane, 0.0) + amount

    def agreeing(self, amounts: dict[int, float], is_named: bool = False) -> int:
        """In how many lanes a row has the sum."""
        if self.rows < _FEWEST_ADDENDS:
            return 0
        lanes = [n for n, amount in amounts.items() if abs(self._sums.get(n, 0.0) - amount) <= _ROUNDING * abs(amount)]
        # A figure that only repeats the one above it proves nothing by itself.
        summed = sum(self._addends[lane] >= _FEWEST_ADDENDS for lane in lanes)
        return len(lanes) if is_named or 2 * summed >= len(lanes) else 0
