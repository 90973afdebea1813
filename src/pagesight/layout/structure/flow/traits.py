"""Cut → measurements from 0 to 1 that tell a right cut from a shifted or accidental one."""

from collections import Counter
from statistics import fmean

from pagesight.layout.structure.flow.cuts import Cut
from pagesight.layout.structure.flow.cycles import Cycle, sample

_HALF_MERIT = 3.0  # a cycle's merit that counts as a half


def measure(cycle: Cycle, cut: Cut) -> dict[str, float]:
    sequence = cycle.sequence
    spans = sample(list(cut.spans.values()))
    traits = {
        "likeness": cycle.likeness,
        "ends": cut.ends,
        "firmness": fmean([_firmness(sequence.barriers, span) for span in spans]),
        "opening": _commonest([sequence.faces[span.start] for span in spans]),
        "closing": _commonest([sequence.faces[span[-1]] for span in spans]),
        "alignment": _commonest([sequence.edges[span.start] for span in spans]),
        "headed": fmean([_is_headed(cycle, span) for span in spans]),
        "compactness": fmean([_compactness(cycle, span) for span in spans]),
    }
    phase = (1 + 2 * traits["ends"] + traits["firmness"]) / 4
    merit = cycle.merit * phase * (1 + traits["compactness"]) / 2
    return traits | {"merit": merit / (merit + _HALF_MERIT)}


def _firmness(barriers: list[float], span: range) -> float:
    """Over a half if the barrier before an entry is firmer than any in it."""
    lead = barriers[span.start] - max(barriers[span.start + 1 : span.stop], default=0)
    return min(max(0.5 + lead, 0), 1)


def _commonest(values: list[int]) -> float:
    return max(Counter(values).values()) / len(values)


def _is_headed(cycle: Cycle, span: range) -> bool:
    """Whether an entry's most prominent block is in its first half."""
    return max(span, key=cycle.sequence.prominences.__getitem__) - span.start < len(span) / 2


def _compactness(cycle: Cycle, span: range) -> float:
    """1 if an entry never goes back up the page by more than its own blocks are high, and less the further it does."""
    blocks = cycle.sequence.blocks[span.start : span.stop]
    rise = blocks[0].top - min(block.top for block in blocks)
    height = sum(block.bottom - block.top for block in blocks)
    return height / rise if rise > height else 1.0
