"""How an entry compares with the others of its group, for telling records from heads, totals and advertisements."""

from collections import Counter
from collections.abc import Sequence
from math import log
from statistics import median
from typing import NamedTuple

from pagesight.extraction.matching.arrays import Floats, mean, rows
from pagesight.extraction.matching.meaning import concepts_in
from pagesight.extraction.matching.question import Question
from pagesight.layout.structure.groups import Group
from pagesight.layout.structure.passages import Passage
from pagesight.layout.structure.tree import Tree

_STOCK_PHRASE = 30  # characters
_SIDE_WORDS = frozenset({"related", "navigation"})
_ASIDE = frozenset({"related", "advertisement"})
_DEPTH = 6  # elements around an entry


class Standing(NamedTuple):
    is_total: float
    says_total: float
    says_advertisement: float
    marked_as_advertisement: float
    stands_aside: float
    is_head_row: float
    is_first: float
    is_last: float
    usual_roles: float
    own_roles_usual: float
    same_root: float
    longer: float
    shorter: float
    more_parts: float
    fewer_parts: float
    bolder: float
    larger: float
    more_linked: float
    more_digits: float
    indented: float
    outdented: float
    misaligned: float
    is_remote: float
    repeats_another: float
    is_one_part: float
    in_grid: float
    short_list: float
    same_parent: float
    same_path: float
    wider: float
    under_related: float


def entry_features(question: Question, group: Group, chosen: Sequence[int], passages: Sequence[Passage]) -> Floats:
    tree, count = question.structure.tree, len(passages)
    own = [passage.fragments[: passage.own_fragments] for passage in passages]
    roles = [{(part.role, part.stretch.block.look.key) for part in each.parts[: each.own_parts]} for each in passages]
    seen = Counter(role for each in roles for role in each)
    usual = {role for role, times in seen.items() if 2 * times >= count}
    boxes = [passage.entry.boxes.start or each[0].box for passage, each in zip(passages, own, strict=True)]
    roots = Counter(map(tree.role, boxes))
    texts = [passage.text[: passage.own_end] for passage in passages]
    firsts = {text: at for at, text in reversed(list(enumerate(texts)))}
    lefts = [min(fragment.left for fragment in each) for each in own]
    edges = Counter(round(left / 4) for left in lefts)
    lengths = _against_median([log(len(text)) for text in texts])
    parts = _against_median([log(passage.own_parts) for passage in passages])
    bold = _against_median([mean(fragment.look.bold for fragment in each) for each in own])
    sizes = _against_median([log(max(fragment.look.size for fragment in each)) for each in own])
    linked = _against_median([float(any(fragment.link for fragment in each)) for each in own])
    digits = _against_median([float(any(map(str.isdigit, text))) for text in texts])
    aside = _against_median([float(_stands_aside(tree, box)) for box in boxes])
    indents = _against_median([left / question.body_size for left in lefts])
    parents = Counter(tree.parents[entry.boxes.start] for entry in group.entries)
    paths = Counter(map(tree.path, boxes))
    widths = _against_median(
        [log(max(each.right for each in f) - left + 1) for f, left in zip(own, lefts, strict=True)]
    )
    related = _against_median([float(_is_under_related(passage)) for passage in passages])
    features = []
    for at, (position, passage) in enumerate(zip(chosen, passages, strict=True)):
        phrases = [
            text for part in passage.parts[: passage.own_parts] if len(text := part.stretch.text) < _STOCK_PHRASE
        ]
        features.append(
            Standing(
                is_total=passage.entry.is_total,
                says_total=any("total" in concepts_in(phrase) for phrase in phrases[:2]),
                says_advertisement=any("advertisement" in concepts_in(phrase) for phrase in phrases),
                marked_as_advertisement="advertisement" in concepts_in(tree.words(boxes[at])),
                stands_aside=aside[at],
                is_head_row=all(each.unit >= 0 and tree.boxes[each.unit].tag == "th" for each in own[at]),
                is_first=position == 0,
                is_last=position == len(group.entries) - 1,
                usual_roles=len(roles[at] & usual) / max(len(usual), 1),
                own_roles_usual=mean((seen[role] - 1) / max(count - 1, 1) for role in roles[at]),
                same_root=roots[tree.role(boxes[at])] / count,
                longer=_capped(lengths[at]),
                shorter=_capped(-lengths[at]),
                more_parts=_capped(parts[at]),
                fewer_parts=_capped(-parts[at]),
                bolder=bold[at],
                larger=sizes[at],
                more_linked=linked[at],
                more_digits=digits[at],
                indented=_capped(indents[at]),
                outdented=_capped(-indents[at]),
                misaligned=edges[round(lefts[at] / 4)] == 1 and len(edges) < count / 2,
                is_remote=_remoteness(group, position),
                repeats_another=firsts[texts[at]] != at,
                is_one_part=passage.own_parts == 1,
                in_grid=bool(passage.parts[0].cell.lane),
                short_list=1 / min(count, 6),
                same_parent=parents[tree.parents[boxes[at]]] / parents.total(),
                same_path=paths[tree.path(boxes[at])] / count,
                wider=min(abs(widths[at]), 2),
                under_related=related[at],
            )
        )
    return rows(features, len(Standing._fields))


def _against_median(values: list[float]) -> list[float]:
    middle = median(values)
    return [value - middle for value in values]


def _capped(value: float) -> float:
    return min(max(value, 0), 2)


def _is_under_related(passage: Passage) -> bool:
    headings = (part.stretch.text for part in passage.parts[passage.own_parts :][-2:])
    return any(len(text) < _STOCK_PHRASE and not _ASIDE.isdisjoint(concepts_in(text)) for text in headings)


def _stands_aside(tree: Tree, box: int) -> bool:
    return any(_SIDE_WORDS & concepts_in(tree.words(outer)) for outer in tree.ancestors(box)[:_DEPTH])


def _remoteness(group: Group, position: int) -> float:
    """By the blocks between it and the nearer of its neighbours."""

    def gap(upper: int) -> int:
        one, other = ([s.block.index for s in entry.stretches()] for entry in group.entries[upper : upper + 2])
        return max(min(other) - max(one), 1)

    gaps = [gap(upper) for upper in (position - 1, position) if 0 <= upper < len(group.entries) - 1]
    return log(min(gaps, default=1)) / 2
