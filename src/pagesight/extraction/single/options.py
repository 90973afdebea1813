"""A field's options on one page, each weighed by what it shows of itself, whichever text turns out to be the title."""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from math import log

from pagesight.extraction.candidates.pieces import ALPHANUMERIC, DELIMITERS, Reading
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.single.amounts import FORMER, find_amounts, spelled_support
from pagesight.extraction.single.cues import Words, last_words, text_after, text_before
from pagesight.extraction.single.finding import find_candidates
from pagesight.extraction.single.headline import likeliest_title
from pagesight.extraction.single.option import Option
from pagesight.extraction.single.outline import Role
from pagesight.extraction.single.prices import price_signs, wanted_by, weights
from pagesight.extraction.single.site import Template
from pagesight.extraction.single.stated import confirm, value_of
from pagesight.extraction.single.subject import Subject

_INNER_LABEL = re.compile(r"[^\W\d]\s?[:：]\s")
_RUNS_ON = re.compile(r"\s[a-z]+$")  # a name ends in a capitalised word
_SIGN, _UNIT = re.compile(r"[^\d\s.,]"), re.compile(r"\s?[^\W\d_]")
_COUNT = re.compile(r"(?<!\w)\d+ [^\W\d]|\(\d")  # "11 comments" names nobody
_LEAST_SUPPORT = 0.05

_LABEL = 2.5
_NOT_LABEL = 3.0
_OTHER_LABEL = 0.7  # "Weight:" stands before it, and is none of the field's labels
_CONFIRMED = 3.0
_STRUCK_OUT = 3.0
_IN_PROSE = 1.0  # for each tenfold of other text in its block
_ASIDE = 1.0
_LISTED = 0.6  # for each e-fold of other values that play the same role, as prices of recommendations do
_ECHO = 0.5  # for each e-fold of other roles in which the same value is printed
_PROMINENCE = 1.5  # for each e-fold of the usual text's size
_COUNTING = 1.5
_WITH_CURRENCY = 0.8  # the support above which an amount has one
_BARE = 4.0
_WHOLE_RUN = 0.4  # its style sets it off from the words around it


def find_options(subject: Subject, seeker: Seeker, template: Template) -> list[Option]:
    labels = Words([seeker.name.replace("_", " "), *seeker.field.labels])
    found = (
        candidate for block in subject.blocks for candidate in find_candidates(subject.document, seeker, block, labels)
    )
    if _asks_for_former(seeker):
        found = (replace(each, support=spelled_support(seeker, each)) if each.look.struck else each for each in found)
    values: dict[str, Hashable] = {}
    options = []
    for candidate in found:
        if candidate.text not in values:
            values[candidate.text] = value_of(subject, seeker, candidate.text)
        if values[candidate.text] is not None:
            options.append(Option(candidate, values[candidate.text]))
    options = sorted(confirm(subject, seeker, options), key=lambda option: option.candidate.place)
    cues = _read_cues(subject, seeker, options, labels)
    for option in options:
        option.merit += _own_merit(subject, seeker, option)
        option.template = template.share(option.candidate.block)
    _compare(options)
    if seeker.field.type == "money":
        _discount_bare_numbers(options)
        _weigh_prices(subject, seeker, template, options, cues)
    return options


def _asks_for_former(seeker: Seeker) -> bool:
    return seeker.field.type == "money" and FORMER in wanted_by(seeker)


def _weigh_prices(subject: Subject, seeker: Seeker, template: Template, options: list[Option], cues: list[str]) -> None:
    amounts = find_amounts(subject.markup, seeker, options, cues)
    title = likeliest_title(subject, template) if amounts else None
    for option, signs in zip(options, price_signs(subject.markup, wanted_by(seeker), amounts, title), strict=True):
        option.signs = signs
        option.merit += sum(weight * signs.get(name, 0) for name, weight in weights().items())


def _read_cues(subject: Subject, seeker: Seeker, options: list[Option], labels: Words) -> list[str]:
    layout, field = subject.document.layout, seeker.field
    others = (other.field for other in subject.document.seekers if other is not seeker)
    foreign = {word for other in others for word in (other.name.replace("_", " "), *other.labels)} - {*field.labels}
    refused, rivals = Words(field.not_labels), Words(foreign)
    cues = []
    for position, option in enumerate(options):
        earlier = options[position - 1] if position else None
        candidate, previous = option.candidate, earlier.candidate if earlier else None
        follows = seeker.is_token and previous and previous.block is candidate.block
        before = text_before(layout, candidate, previous.end if previous and follows else 0)
        after = text_after(layout, candidate) if seeker.is_token else ""
        cues.append(before)
        against = max(refused.before(before), refused.after(after))
        option.label = 0.0 if against else max(labels.before(before), labels.after(after))
        if earlier and field.type == "money" and not against and _adjoin(earlier.candidate, candidate):
            option.label = max(option.label, earlier.label)  # "Price: $79 $59"
        option.merit += _LABEL * option.label - _NOT_LABEL * against
        if not option.label and not against:
            option.merit -= _OTHER_LABEL * (before.rstrip().endswith((":", "：")) + (rivals.before(before) == 1))
        style = (subject.outline.path(candidate.block), candidate.look.key)
        cue = last_words(before)
        option.slots = ((*style, cue, candidate.start == 0), style, (cue,) if cue else (*style, ""))
    return cues


def _adjoin(first: Candidate, second: Candidate) -> bool:
    """Whether two amounts, both surely money, have only space between them."""
    if first.block is second.block:
        between = first.block.text[first.end : second.start]
    else:
        between = first.block.text[first.end :] + second.block.text[: second.start]
    is_next = second.block.index - first.block.index <= 1
    return is_next and not between.strip() and second.support > 0.6 and (first.support > 0.6 or first.look.struck)


def _own_merit(subject: Subject, seeker: Seeker, option: Option) -> float:
    candidate, outline = option.candidate, subject.outline
    block = candidate.block
    # A label or metadata vouches for a value that the tagger does not know, such as a nickname.
    doubt = -log(max(candidate.support, _LEAST_SUPPORT)) * (1 - 0.5 * max(option.label, option.confirmed))
    merit = (
        _CONFIRMED * option.confirmed - doubt - _STRUCK_OUT * (candidate.look.struck and not _asks_for_former(seeker))
    )
    rest = len(block.text) - (candidate.end - candidate.start)
    merit -= _IN_PROSE * log(1 + rest / 40, 10) * (1.4 if seeker.is_token else 2)
    merit -= _ASIDE * bool(outline.role(block) & (Role.ASIDE | Role.FIGURE | Role.CONTROL))
    merit -= _ASIDE * (outline.in_menu(block) and not option.confirmed)
    run = block.run_at(candidate.start)
    separator = DELIMITERS[Reading.SEPARATED]
    beside = separator.split(block.text[run.start : candidate.start])[-1]
    beside += separator.split(block.text[candidate.end : run.end])[0]
    merit -= _WHOLE_RUN * (not seeker.is_token and (candidate.end > run.end or bool(ALPHANUMERIC.search(beside))))
    if not seeker.is_token and block.text[candidate.end :].lstrip().startswith((":", "：")):
        merit -= _NOT_LABEL  # it is a label itself
    if not seeker.is_token and (_INNER_LABEL.search(candidate.text) or separator.search(candidate.text)):
        merit -= _OTHER_LABEL
    if seeker.field.type == "person" and _RUNS_ON.search(candidate.text):
        merit -= _WHOLE_RUN
    if seeker.field.type in ("person", "organization") and _COUNT.search(candidate.text):
        merit -= _COUNTING
    if seeker.field.type == "money":
        merit += _PROMINENCE * log(max(candidate.look.prominence, 1) / outline.text_size)
        merit -= _NOT_LABEL * (option.value == 0) + _ASIDE * candidate.look.linked
    return merit


def _compare(options: list[Option]) -> None:
    """The page's own value has a role to itself, and is often printed again in another."""
    values: dict[Hashable, set[Hashable]] = defaultdict(set)
    blocks: dict[Hashable, set[Hashable]] = defaultdict(set)
    roles: dict[Hashable, set[Hashable]] = defaultdict(set)
    for option in options:
        values[_role(option)].add(option.value)
        blocks[_role(option)].add(option.candidate.block)
        if not option.candidate.look.struck and option.candidate.support > 0.3:
            roles[option.value].add(option.slots[1])
    for option in options:
        option.merit -= _LISTED * min(log(min(len(each[_role(option)]) for each in (values, blocks))), 2.5)
        option.merit += _ECHO * min(log(max(len(roles[option.value]), 1)), 1.4)


def _role(option: Option) -> Hashable:
    return option.slots[0] if option.label else option.slots[1], option.candidate.support > 0.5


def _discount_bare_numbers(options: list[Option]) -> None:
    """A page that prints currencies at all prints one with its price."""
    if any(option.candidate.support > _WITH_CURRENCY for option in options):
        for option in options:
            candidate = option.candidate
            lack = max(_WITH_CURRENCY - candidate.support, 0)
            is_measure = lack and not _SIGN.search(candidate.text) and _UNIT.match(candidate.block.text, candidate.end)
            option.merit -= _BARE * (1 if is_measure else min(1.0, lack / 0.4))
