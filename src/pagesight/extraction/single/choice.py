"""Choosing among the options: first the title that the other fields go with best, then each field near it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import exp, inf, log
from statistics import fmean

from pagesight.extraction.advice.polling import classify_options, poll_options
from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.outcome import Match, Outcome, in_words
from pagesight.extraction.records.notices import ambiguous_field
from pagesight.extraction.single.addresses import find_addresses
from pagesight.extraction.single.headline import find_headlines
from pagesight.extraction.single.option import Option
from pagesight.extraction.single.options import find_options
from pagesight.extraction.single.prose import Passage, Prose
from pagesight.extraction.single.site import Template, pool
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block
from pagesight.layout.rows import level
from pagesight.model import PatternSummary

_TITLES_TRIED = 30
_COMPANY = 0.6  # how much the merits of the other fields count for a title
_NEAR = 3.0  # steps at which a value is half as likely
_REMOTE = 3.5  # the cost of a distance at which more makes no difference
_SAME_LINE = 1.0  # values keep company, as an author and a date do
_BEFORE = 0.5  # values seldom precede their title
_FLOOR = -1.5  # the merit of leaving an optional field out
_COUNTED = 5  # blocks from the title within which a template keeps its order
_MENTIONED = 3.5
_SENTENCE = 80  # characters
_VOUCHED_REACH = 6  # blocks between two values of a list that metadata names, as with a job title under each
_TIE = 0.02
_LABELLED = 0.4
_LONGEST_CREDIT = 150  # characters
_NAMING_TYPES = ("title", "heading", "text", "person", "organization", "place")


# Leaves those of a field's options that a saved pattern allows, given the anchor's value once that is chosen.
Narrow = Callable[[Subject, str, list[Option], Candidate | None], list[Option]]


@dataclass(slots=True)
class Choice(Outcome):
    merits: dict[str, float] = field(default_factory=dict)  # of each field's value


@dataclass(slots=True, eq=False)
class _Search:
    """The state of the choice on one page."""

    subject: Subject
    options: dict[str, list[Option]]
    prose: dict[str, Prose]
    outcome: Choice = field(default_factory=Choice)
    claims: Claims = field(default_factory=Claims)
    rivals: dict[str, Candidate] = field(default_factory=dict)  # that fit a field as well as its value
    values: dict[str, list[Candidate]] = field(default_factory=dict)
    chances: dict[str, float] = field(default_factory=dict)  # that a field's value, or its absence, is right
    labelled: set[str] = field(default_factory=set)
    title: Block | None = None


def search_one_each(subjects: Sequence[Subject], narrow: Narrow = lambda _, __, options, ___: options) -> list[Choice]:
    """One record for each page. Several pages are taken to share a template."""
    template = Template(subject.document.blocks for subject in subjects)
    searches = [_begin(subject, template) for subject in subjects]
    if not searches:
        return []
    document = subjects[0].document
    anchor = document.anchor.name
    if anchor not in searches[0].prose:
        for search in searches:
            search.options[anchor] = _with_company(search, narrow(search.subject, anchor, search.options[anchor], None))
        _choose(searches, anchor)
    for search in searches:
        search.title = search.values[anchor][0].block if anchor in search.values else None
    waiting = [name for name in searches[0].options if name != anchor]
    for search in searches:
        passages = [passage for prose in search.prose.values() if (passage := prose.best(search.title)[0])]
        for name in waiting:
            allowed = narrow(
                search.subject, name, search.options[name], next(iter(search.values.get(anchor, ())), None)
            )
            search.options[name] = _placed(search, allowed, search.title, passages)
    # The clearest field goes first, so that a doubtful one cannot take its text.
    waiting.sort(key=lambda name: -fmean(_best_merit(search.options[name]) for search in searches))
    for name in waiting:
        _choose(searches, name)
    return [_finish(search) for search in searches]


def _begin(subject: Subject, template: Template) -> _Search:
    search = _Search(subject, {}, {})
    for seeker in subject.document.seekers:
        if seeker.field.type == "paragraph" and seeker.field.many and not seeker.constrained:
            search.prose[seeker.name] = Prose(subject, seeker, template)
        elif seeker is subject.document.anchor and seeker.field.type in _NAMING_TYPES and not seeker.is_token:
            search.options[seeker.name] = find_headlines(subject, seeker, template)
        else:
            search.options[seeker.name] = find_options(subject, seeker, template)
        classify_options(seeker, search.options.get(seeker.name, ()))
    return search


def _best_merit(options: Sequence[Option]) -> float:
    return max([2 * _FLOOR, *(option.merit for option in options)])


def _with_company(search: _Search, titles: list[Option]) -> list[Option]:
    tried = sorted(titles, key=lambda option: -option.merit)[:_TITLES_TRIED]
    anchor = search.subject.document.anchor.name
    others = [sorted(each, key=lambda o: -o.merit)[:60] for name, each in search.options.items() if name != anchor]
    for title in tried:
        block = title.candidate.block
        merits = [prose.best(block)[1] for prose in search.prose.values()]
        for options in others:
            best = 2 * _FLOOR
            for option in options:
                if option.merit <= best:
                    break  # distance only lowers a merit, and they are sorted
                if not option.candidate.overlaps(title.candidate):
                    best = max(best, _placed(search, [option], block, [])[0].merit)
            merits.append(best)
        title.merit += _COMPANY * sum(merits) / max(len(merits), 1) ** 0.5
    return tried


def _placed(search: _Search, options: list[Option], title: Block | None, passages: list[Passage]) -> list[Option]:
    if title is None:
        return options
    steps, placed = search.subject.outline.steps, []
    # Credits stand at the start or the end of a text, if not at its title. What is inside it is only mentioned.
    landmarks = [block for passage in passages for block in (passage.blocks[0], passage.blocks[-1])]
    sentences = {block for passage in passages for block in passage.blocks if len(block.text) > _SENTENCE}
    for option in options:
        block = option.candidate.block
        cost = min(log(1 + steps(title, block) / _NEAR), _REMOTE) + _BEFORE * (block.bottom <= title.top)
        if len(block.text) <= _LONGEST_CREDIT:
            cost = min([cost, *(1 + log(1 + steps(landmark, block) / _NEAR) for landmark in landmarks)])
        merit = option.merit - cost * (0.7 if option.label == 1 else 1)
        merit -= _MENTIONED * (block in sentences) * (1 - option.confirmed)
        offset = block.index - title.index
        beside_title = ((offset, option.slots[0]),) if abs(offset) <= _COUNTED else ()
        placed.append(replace(option, merit=merit, slots=option.slots + beside_title))
    return placed


def _choose(searches: Sequence[_Search], name: str) -> None:
    free = [[o for o in search.options[name] if search.claims.is_free(o.candidate)] for search in searches]
    for search, options in zip(searches, free, strict=True):
        poll_options(search.subject.document, _seeker(search, name), options)
        taken = [values[0].block for values in search.values.values() if values[0].block is not search.title]
        for option in options:
            option.merit += _SAME_LINE * any(_on_one_line(option.candidate.block, block) for block in taken)
    pool([options for search, options in zip(searches, free, strict=True) if search.subject.blocks], _FLOOR)
    for search, options in zip(searches, free, strict=True):
        seeker = _seeker(search, name)
        best = max(options, key=lambda option: option.merit, default=None)
        if best is None or (seeker.field.optional and best.merit < _FLOOR):
            search.chances[name] = 1 / (1 + exp(_best_merit(options) - _FLOOR))
            continue
        values = _series(best, options) if seeker.field.many else [best.candidate]
        rivals = [o for o in options if o.value != best.value and not any(map(o.candidate.overlaps, values))]
        rival = max(rivals, key=lambda option: option.merit, default=None)
        _take(search, seeker, values, best.merit, _chance(best.merit, rival.merit if rival else -inf), best.label)
        if rival and best.merit - rival.merit < _TIE:
            search.rivals[name] = rival.candidate


def _on_one_line(block: Block, other: Block) -> bool:
    return abs(block.index - other.index) <= 2 and level(block, other) and len(block.lines) <= 2


def _seeker(search: _Search, name: str) -> Seeker:
    return next(seeker for seeker in search.subject.document.seekers if seeker.name == name)


def _chance(merit: float, rival: float) -> float:
    """Against the best other value, and against none."""
    return 1 / (1 + exp(min(rival - merit, 20)) + exp(min(_FLOOR - merit, 20)))


def _series(best: Option, options: list[Option]) -> list[Candidate]:
    """The best value, and those in its style that adjoin it."""
    series, seen, taken = [best.candidate], {best.value}, Claims()
    taken.add(best.candidate)
    first = last = origin = best.candidate.block.index
    alike = [
        option
        for option in options
        if option.slots[1] == best.slots[1] or (option.candidate.block.index == origin and option.confirmed > 0.8)
    ]
    for option in sorted(alike, key=lambda each: (abs(each.candidate.block.index - origin), -each.merit)):
        candidate, index = option.candidate, option.candidate.block.index
        is_vouched = min(option.confirmed, best.confirmed) > 0.5
        is_like = candidate.support >= max(0.6 * best.candidate.support, 0.3)
        reach = _VOUCHED_REACH if is_vouched else 1 if is_like and option.confirmed >= best.confirmed - 0.5 else -1
        if max(first - index, index - last, 0) <= reach and option.value not in seen and taken.is_free(candidate):
            series.append(candidate)
            seen.add(option.value)
            taken.add(candidate)
            first, last = min(first, index), max(last, index)
    return sorted(series, key=lambda member: member.place)


def _take(
    search: _Search, seeker: Seeker, values: list[Candidate], merit: float, chance: float, label: float = 0.0
) -> None:
    search.outcome.merits[seeker.name] = merit
    search.values[seeker.name] = values
    for value in values:
        search.claims.add(value)
    search.chances[seeker.name] = chance
    if label > _LABELLED:
        search.labelled.add(seeker.name)


def _finish(search: _Search) -> Choice:
    outcome, anchor = search.outcome, search.subject.document.anchor
    for name, prose in search.prose.items():
        passage, merit = prose.best(search.title)
        if passage and (values := prose.read(passage, search.title, search.claims)):
            _take(search, _seeker(search, name), values, merit, _chance(merit, -inf))
    if anchor.name not in search.values:
        return outcome
    chances = [search.chances[name] for name in search.values]
    quality = (min(chances) + fmean(chances)) / 2
    outcome.chosen.append(_summary(search, quality))
    outcome.notices += [ambiguous_field(search.subject.document.layout, *rival) for rival in search.rivals.items()]
    confidences = {name: round(chance, 3) for name, chance in search.chances.items()}
    match = Match(search.values[anchor.name][0], search.values, round(quality, 3), confidences)
    for each in search.subject.document.schema.fields:
        if each.of is None and each.type in ("url", "image"):
            match.addresses[each.name] = find_addresses(search.subject, each, match.anchor)
    outcome.matches.append(match)
    return outcome


def _summary(search: _Search, score: float) -> PatternSummary:
    def describe(name: str) -> str:
        return in_words(
            search.values[name][:1], "the best of its kind on the page", "labelled" * (name in search.labelled)
        )

    names = sorted(search.values, key=lambda name: name != search.subject.document.anchor.name)
    return PatternSummary(tuple((name, describe(name)) for name in names), 1, round(score, 2))
