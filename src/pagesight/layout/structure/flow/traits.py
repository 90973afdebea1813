"""Cut → measurements from 0 to 1 that tell a right cut from a shifted or accidental one."""

from collections import Counter
from itertools import chain
from statistics import fmean, median_low

from pagesight.layout.structure.flow.cuts import Cut
from pagesight.layout.structure.flow.cycles import Cycle, sample
from pagesight.layout.structure.flow.sequence import Sequence

_USUAL = 0.7  # the share of the entries that have a sign of the list's own
_OWN = 1.5  # times for each entry that such a sign may be seen on the whole page
_ROLE = 0.6  # the weight from which a sign stands for a role
_FEW_TIES = 0.1  # for each block; so few say nothing
_OVERLAP = 3.0  # pixels


def measure(cycle: Cycle, cut: Cut) -> dict[str, float]:
    sequence, whole = cycle.sequence, list(cut.values())
    spans, length = sample(whole), median_low(map(len, whole))
    return {
        "likeness": cycle.likeness,
        "ends": _ends(sequence, whole, length),
        "firmness": _firmness(sequence, sample(whole[1:])),
        "opening": _opening(cycle, [span.start for span in spans]),
        "closing": _commonest([sequence.faces[span[-1]] for span in spans]),
        "alignment": _commonest([sequence.edges[span.start] for span in spans]),
        "headed": fmean([_is_headed(sequence, span) for span in spans]),
        "evenness": fmean([_ratio(len(span), length) for span in whole]),
        "coverage": sum(map(len, whole)) / (whole[-1].stop - whole[0].start),
        "compactness": fmean([_are_apart(sequence, whole[at - 1], whole[at]) for at in sample(range(1, len(whole)))]),
    }


def _ends(sequence: Sequence, spans: list[range], length: int) -> float:
    """A shifted cut leaves the first or last entry short, and the rest of that record just outside the list."""
    some, first, last = sample(spans), spans[0], spans[-1]
    present = Counter(chain.from_iterable(set(sequence.signs_in(span)) for span in some))
    usual, most = _USUAL * len(some), _OWN * len(spans) + 2
    own = {sign for sign, count in present.items() if count >= usual and len(sequence.places[sign]) <= most}

    reach, inside, outside = length // 2 + 1, 0.0, 0.0
    before = range(max(first.start - reach, 0), first.start)
    after = range(last.stop, min(last.stop + reach, len(sequence)))
    for span, beyond in ((first, before), (last, after)):
        seen = Counter(sign for sign in sequence.signs_in(span) if sign in own)
        # What an entry has twice is left over too, lest a cut gain by swallowing it.
        left_over = own.intersection(sequence.signs_in(beyond)).union(sign for sign in seen if seen[sign] > 1)
        inside += len(seen) / (2 * len(own) or 1)
        outside += len(left_over) / (2 * len(own) or 1)
    lengths = (_ratio(len(first), length) + _ratio(len(last), length)) / 2
    return (2 * inside + lengths + 3 * (1 - outside)) / 6


def _firmness(sequence: Sequence, spans: list[range]) -> float:
    """Over a half if the barrier before an entry is firmer than any in it, and fewer ties cross it."""
    barriers, ties = sequence.barriers, sequence.ties
    leads = [barriers[span.start] - max(barriers[span.start + 1 : span.stop], default=0) for span in spans]
    severed = fmean([ties[span.start] for span in spans]) + _FEW_TIES
    within = fmean([fmean(ties[span.start : span.stop]) for span in spans]) + _FEW_TIES
    return 0.4 * fmean([min(max(0.5 + lead, 0), 1) for lead in leads]) + 0.6 * within / (within + severed)


def _opening(cycle: Cycle, starts: list[int]) -> float:
    """Entries open with one role, and cards often with a link or a picture."""
    sequence = cycle.sequence
    roles = Counter(sign for start in starts for sign in sequence.signs[start] if cycle.weights[sign] > _ROLE)
    links = sum(sequence.blocks[start].look.linked for start in starts)
    return (max(roles.values(), default=0) + links + sum(map(sequence.is_pictured, starts))) / (3 * len(starts))


def _commonest(values: list[int]) -> float:
    return max(Counter(values).values()) / len(values)


def _ratio(one: int, other: int) -> float:
    return one / other if one < other else other / one


def _is_headed(sequence: Sequence, span: range) -> bool:
    """Whether an entry's most prominent block is in its first half."""
    return max(span, key=sequence.prominences.__getitem__) - span.start < len(span) / 2


def _are_apart(sequence: Sequence, one: range, other: range) -> bool:
    """Whether two entries each have their own part of the page."""
    first, second = sequence.bounds(one), sequence.bounds(other)
    across = min(first.right, second.right) - max(first.x, second.x)
    return min(across, min(first.bottom, second.bottom) - max(first.y, second.y)) <= _OVERLAP
