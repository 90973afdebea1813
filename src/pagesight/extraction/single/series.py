"""The items of a list within one record, such as a recipe's ingredients or an article's authors."""

from collections.abc import Sequence

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.single.option import Option
from pagesight.extraction.single.subject import Subject

_REACH = 6  # blocks between two items, as with a subheading or a job title
LAG, SIBLING_LAG = 2.5, 7.0  # in merit behind the best item; more is allowed for the next item of the same list


def series_around(subject: Subject, best: Option, options: Sequence[Option], *, are_names: bool) -> list[Candidate]:
    """The best value, and those in its role that adjoin it and fit nearly as well."""
    series, seen, taken = [best.candidate], {best.value}, Claims()
    taken.add(best.candidate)
    origin, path = best.candidate.block, subject.outline.path
    first, last = origin.index, best.candidate.pieces[-1].block.index
    lists = {_holder(subject, best.candidate)}

    def is_alike(value: Candidate) -> bool:
        is_cut_alike = are_names or bool(value.items) == bool(best.candidate.items)
        return is_cut_alike and (path(value.block) == path(origin) or _holder(subject, value) in lists)

    alike = [option for option in options if is_alike(option.candidate)]
    for option in sorted(alike, key=lambda each: (abs(each.candidate.block.index - origin.index), -each.merit)):
        value, index = option.candidate, option.candidate.block.index
        gap, is_whole = max(first - value.pieces[-1].block.index, index - last, 0), _is_whole(value)
        is_sibling = gap == 1 and is_whole and not are_names and _holder(subject, value) in lists
        is_new = option.value not in seen or not are_names
        fits = gap <= _REACH and best.merit - option.merit < (SIBLING_LAG if is_sibling else LAG)
        if fits and is_new and all(map(taken.is_free, value.pieces)):
            series.append(value)
            seen.add(option.value)
            taken.add(value)
            lists.add(_holder(subject, value))
            first, last = min(first, index), max(last, value.pieces[-1].block.index)
    return sorted(series, key=lambda member: member.place)


def _is_whole(value: Candidate) -> bool:
    return value.end - value.start >= len(value.block.text) - value.block.runs[0].start - 2


def _holder(subject: Subject, value: Candidate) -> int:
    """The innermost element that holds more than the value."""
    elements = subject.markup.ancestors(value.block.fragments[0].box)
    return next((each for each in elements if subject.markup.texts_in(each) > len(value.pieces)), -1)
