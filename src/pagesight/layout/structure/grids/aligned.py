"""Tables that white space lays out, with whatever help their rules and backgrounds give."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from pagesight.layout.structure.grids.figures import is_nil, is_wordy, is_year
from pagesight.layout.structure.grids.heads import read_head, widen_lanes
from pagesight.layout.structure.grids.lanes import Lanes, find_lanes
from pagesight.layout.structure.grids.phrases import Phrase, Tier, find_tiers, stretches_of
from pagesight.layout.structure.grids.regions import Region, find_regions
from pagesight.layout.structure.grids.rows import Body, is_drawn
from pagesight.layout.structure.grids.rulings import Rule
from pagesight.layout.structure.grids.tables import Row, Slot, Table, head_paths

# In em.
_LINE_GAP, _LEVEL_GAP, _HEAD_GAP = 0.6, 1.3, 4.0
_MOST_HEAD_TIERS = 9
_MOST_LOOSE_TIERS = 12  # of a cell that wraps beyond the first or last anchor
_ROWS_COMPARED = 8  # with a tier, to tell whether it heads them
_LONGEST_HEAD = 60  # characters


def find_aligned(phrases: list[Phrase], across: list[Rule], sheet: int) -> Iterator[Table]:
    regions = sorted(find_regions(find_tiers(phrases)), key=lambda region: -len(region.rows))
    in_bodies: set[Tier] = set()
    in_heads: set[Tier] = set()
    for region in regions:
        if region.rows <= in_heads:
            continue
        for head, body in _parts(region, across, in_bodies):
            rows = [tier for tier in body if tier in region.rows]
            if rows and (table := _table(head, body, rows, across, sheet)):
                in_heads.update(head)
                in_bodies.update(rows)
                yield table


def _parts(region: Region, across: list[Rule], taken: set[Tier]) -> Iterator[tuple[list[Tier], list[Tier]]]:
    """The head and the body of each table in a region. Every head starts another."""
    tiers = region.tiers
    rows = [index for index in range(region.start, region.end) if tiers[index] in region.rows]
    lanes = find_lanes([tiers[index] for index in rows])
    heads: list[range] = []
    floor = -1
    for index in range(_head_above(tiers, region.start, lanes, taken), region.end - 1):
        if len(tiers[index].phrases) < 2 or (heads and index < heads[-1].stop):
            continue
        below = [tier for tier in tiers[index + 1 : min(index + 4 * _ROWS_COMPARED, region.end)] if tier in region.rows]
        if _heads(tiers[index], below[:_ROWS_COMPARED], lanes, floor < 0 and not heads):
            heads.append(_head_around(tiers, index, max(floor + 1, heads[-1].stop if heads else 0), lanes, across))
        elif tiers[index] in region.rows:
            floor = index
    if not heads or heads[0].start > region.start:
        start = _loose_end(tiers, region.start, -1, lanes)
        heads.insert(0, range(start, start))
    ends = [head.start for head in heads[1:]] + [_loose_end(tiers, region.end - 1, 1, lanes) + 1]
    for head, end in zip(heads, ends, strict=True):
        yield tiers[head.start : head.stop], tiers[head.stop : end]


def _head_above(tiers: list[Tier], start: int, lanes: Lanes, taken: set[Tier]) -> int:
    """Heads need not line up with their values, so they may stand over the region."""
    left, right = lanes.extents[0][0], lanes.extents[-1][1]
    for index in range(start - 1, max(start - _MOST_HEAD_TIERS, -1), -1):
        tier = tiers[index]
        if tier in taken or _gap(tier, tiers[index + 1]) > _HEAD_GAP:
            break
        over = {lanes.nearest(phrase) for phrase in tier.phrases if phrase.right > left and phrase.left < right}
        if len(over) > max(1, len(lanes.extents) / 2) and len(tier.phrases) >= 0.7 * len(tiers[start].phrases):
            return index
    return start


def _heads(tier: Tier, rows: list[Tier], lanes: Lanes, is_first: bool) -> bool:
    """Whether a tier has words where the rows under it have figures, or is the first and looks unlike them."""
    phrases = tier.phrases
    figures = [phrase for phrase in phrases if phrase.is_figure]
    if not rows or any(len(phrase.text) > _LONGEST_HEAD for phrase in phrases):
        return False
    are_years = len(figures) > 1 and all(is_year(phrase.text) for phrase in figures)
    if not is_first and not are_years and 3 * len(figures) > len(phrases):
        return False
    under: dict[int, list[Phrase]] = defaultdict(list)
    for row in rows:
        for phrase in row.phrases:
            under[lanes.nearest(phrase)].append(phrase)
    pairs = [(phrase, under[lane]) for phrase in phrases if under[lane := lanes.nearest(phrase)]]
    if 2 * len(pairs) < max(len(row.phrases) for row in rows) or len(pairs) < 2:
        return False
    stands_out = 3 * sum(_stands_out(phrase, values) for phrase, values in pairs) >= 2 * len(pairs)
    over_figures = [(phrase, values) for phrase, values in pairs if _are_figures(values)]
    named = {
        phrase.text
        for phrase, values in over_figures
        if is_wordy(phrase.text) or (are_years and not is_year(values[-1].text))
    }
    alike = sum(phrase.is_figure and phrase.text not in named for phrase, _ in over_figures)
    if is_first:
        return len(named) > 2 * alike or (stands_out and (not alike or _count_up(figures)))
    return not alike and (len(named) > (0 if stands_out else 1) or (stands_out and not figures and len(pairs) > 2))


def _are_figures(phrases: list[Phrase]) -> bool:
    figures = sum(phrase.is_figure for phrase in phrases)
    return figures > 0 and 2 * figures >= sum(not is_nil(phrase.text) for phrase in phrases)


def _count_up(figures: list[Phrase]) -> bool:
    numbers = [int(phrase.text) for phrase in figures if phrase.text.isdecimal()]
    return len(numbers) > 2 and all(after == before + 1 for before, after in pairwise(numbers))


def _stands_out(phrase: Phrase, values: list[Phrase]) -> bool:
    def differs(value: Phrase) -> bool:
        one, other = phrase.look, value.look
        is_unlike = (one.bold, one.italic, one.size, one.color) != (other.bold, other.italic, other.size, other.color)
        return is_unlike or one.underline > other.underline

    backgrounds = {value.first.background for value in values}
    return 3 * sum(map(differs, values)) > 2 * len(values) or (
        len(values) > 2 and phrase.first.background not in backgrounds
    )


def _head_around(tiers: list[Tier], main: int, ceiling: int, lanes: Lanes, across: list[Rule]) -> range:
    """The tiers of a head, given one of them."""
    start, stop = main, main + 1
    while start > max(ceiling, main - _MOST_HEAD_TIERS) and _tops(tiers[start - 1], tiers[start], lanes, across):
        start -= 1
    while stop < min(len(tiers) - 1, main + _MOST_HEAD_TIERS):
        above, tier = tiers[stop - 1], tiers[stop]
        rows = [row for row in tiers[stop + 1 : stop + 1 + _ROWS_COMPARED] if len(row.phrases) > 1]
        if not (_is_head_line(tiers[main], above, tier, tiers[stop + 1], across) or _is_level(tier, rows, lanes)):
            break
        stop += 1
    return range(start, stop)


def _is_level(tier: Tier, rows: list[Tier], lanes: Lanes) -> bool:
    return len(tier.phrases) > 1 and _heads(tier, rows, lanes, is_first=False)


def _is_head_line(main: Tier, above: Tier, tier: Tier, below: Tier, across: list[Rule]) -> bool:
    """Whether a tier under a head is the rest of it."""
    gap = _gap(above, tier)
    if gap < -_LINE_GAP / 2:
        return True
    if gap > _LINE_GAP or is_drawn(above, tier, across):
        return False
    is_closer = is_drawn(tier, below, across) or gap < _gap(tier, below) - _LINE_GAP / 3
    is_alike = {phrase.look for phrase in tier.phrases} <= {phrase.look for phrase in main.phrases}
    is_unlike_rows = {phrase.look for phrase in tier.phrases}.isdisjoint(phrase.look for phrase in below.phrases)
    is_section = len(tier.phrases) == 1 and tier.phrases[0].left < main.phrases[0].right and not is_closer
    has_values = sum(phrase.is_figure and not is_year(phrase.text) for phrase in tier.phrases) > len(tier.phrases) / 3
    is_unit = all(phrase.text[0] in "([" or phrase.text[0].islower() for phrase in tier.phrases)
    return (is_alike and not is_section and not has_values and (is_closer or is_unlike_rows)) or is_unit


def _tops(tier: Tier, below: Tier, lanes: Lanes, across: list[Rule]) -> bool:
    """Whether a tier over a head is a line or level of it, rather than a title."""
    gap, first = _gap(tier, below), tier.phrases[0]
    if gap > _LEVEL_GAP or tier.size > 1.15 * below.size or any(len(p.text) > _LONGEST_HEAD for p in tier.phrases):
        return False
    if any(phrase.text.endswith(":") for phrase in tier.phrases):
        return False
    under = lanes.under(first.left, first.right)
    if under.start == 0 and len(under) > 1:
        return False
    if gap < 0:
        return True
    left, right = lanes.extents[0][1], lanes.extents[-1][0]
    is_closed = is_drawn(tier, below, [rule for rule in across if rule.start < left and rule.end > right])
    if len(tier.phrases) > 1:
        return not is_closed or tier.phrases[-1].look == below.phrases[-1].look
    is_centred_title = (
        abs(first.centre - (lanes.extents[0][0] + lanes.extents[-1][1]) / 2) < tier.size and len(under) != 1
    )
    if is_closed or is_centred_title:
        return False
    return under.start > 0 or (gap < _LINE_GAP and first.look == below.phrases[0].look)


def _loose_end(tiers: list[Tier], index: int, step: int, lanes: Lanes) -> int:
    """The last tier in one direction that may be a wrapped line of the row at `index`."""
    size = tiers[index].size
    for _ in range(_MOST_LOOSE_TIERS):
        if not 0 <= index + step < len(tiers):
            break
        tier = tiers[index + step]
        gap = max(_gap(tiers[index], tier), _gap(tier, tiers[index]))
        if gap > _LINE_GAP or tier.size > size or any(len(lanes.under(p.left, p.right)) != 1 for p in tier.phrases):
            break
        index += step
    return index


def _gap(above: Tier, tier: Tier) -> float:
    return (tier.top - above.bottom) / min(above.size, tier.size)


def _table(head: list[Tier], tiers: list[Tier], rows: list[Tier], across: list[Rule], sheet: int) -> Table | None:
    lanes = find_lanes(rows)
    if head:
        lanes = widen_lanes(lanes, head, [{lanes.nearest(phrase) for phrase in row.phrases} for row in rows])
    if len(lanes.extents) < 2:
        return None
    body = Body([lanes.place(tier, may_cut=len(tier.phrases) > 1) for tier in tiers], lanes, across)
    head_rows = read_head(head, lanes, across)
    heads = head_paths(head_rows, len(lanes.extents))
    tables = []
    for reading in body.readings():
        ruled = sum(body.joints[row.start].is_drawn for row in reading[1:]) / max(len(reading) - 1, 1)
        traits = {"ruled": ruled / 2, "preferred": float(not tables)}
        found = [_row(body.tiers[row.start : row.stop]) for row in reading]
        tables.append(Table(found, lanes.extents, heads, (sheet, sheet), traits, head_rows))
    if not tables:
        return None
    tables[0].rivals = tables[1:]
    return tables[0]


def _row(tiers: list[Tier]) -> Row:
    cells: dict[int, list[Phrase]] = defaultdict(list)
    for tier in tiers:
        for phrase in tier.phrases:
            cells[phrase.lane].append(phrase)
    return Row([Slot.of(stretches_of(cells[lane]), lane, lane) for lane in sorted(cells)])
