"""Running text: the paragraphs that go with a title, with the headings, lists and quotations among them."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import pairwise
from math import log

from pagesight.extraction.advice.polling import corrected_prose, lean_to
from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.single.outline import Role
from pagesight.extraction.single.site import Template
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block
from pagesight.layout.nesting import NO_FLOW
from pagesight.tagging.metadata import Wording

_APART = Role.ASIDE | Role.FIGURE | Role.CONTROL
_TEXT_TAGS = ("p", "li", "ul", "ol", "blockquote", "pre")
_SENTENCE = 0.6  # the support from which a block is prose
_MOSTLY_LINKS = 0.75
_TEMPLATE = 0.5  # the share of a site's other pages from which a text is part of its template
_LONGEST_BREAK = 40  # blocks between two paragraphs of one text
_PARAGRAPH = 60  # characters
_SCATTERED = 0.6
_SHORT, _LONG = 500, 2000  # characters that make a text plausible, and beyond which more count for less
_OVERTAKEN = 400  # characters of other prose between a title and a text, at which the text is half as likely
_FAR = 40  # steps, likewise


@dataclass(slots=True, eq=False)
class Passage:
    """Paragraphs in one style that follow each other."""

    blocks: list[Block]
    weight: float


class Prose:
    def __init__(self, subject: Subject, seeker: Seeker, template: Template) -> None:
        self._subject, self._outline, self._template = subject, subject.outline, template
        self._seeker = seeker
        self._support = {
            block: max((span.support for span in seeker.tag(block.text)), default=0.0) for block in subject.blocks
        }
        self._weights = {block: weight for block in subject.blocks if (weight := self._weight(block))}
        self._passages = sorted(self._find_passages(), key=lambda passage: -passage.weight)[:20]

    def best(self, title: Block | None) -> tuple[Passage | None, float]:
        """The passage that most likely goes with a title, and its merit."""
        merits = {passage: self._merit(passage, title) for passage in self._passages}
        best = max(merits, key=merits.__getitem__, default=None)
        return best, merits[best] if best else 0.0

    def read(self, passage: Passage, title: Block | None, claims: Claims) -> list[Candidate]:
        members = [block for block in passage.blocks if not title or block.index > title.index] or passage.blocks
        blocks = self._filled(self._joined(members, title), title)
        if title and title.index < blocks[0].index:
            blocks = self._standfirst(title, blocks) + blocks
        blocks = corrected_prose(self._seeker, blocks, self._subject.blocks)
        return [
            Candidate(block, block.runs[0].start, len(block.text), self._support[block], block.look)
            for block in blocks
            if not claims.touches(block) or (self._weights.get(block, 0) > 80 and block is not title)
        ]

    def _weight(self, block: Block) -> float:
        linked = self._outline.link_share[block.index]
        if self._support[block] < _SENTENCE / 2 or linked > _MOSTLY_LINKS or self._is_template(block):
            return 0.0
        role = self._outline.role(block)
        length = len(block.text.encode()) ** 0.5 * len(block.text) ** 0.5  # a sign of a wide script says more
        length *= 1 + 0.9 * lean_to(self._seeker, block)
        return float(length * (1 - linked) * self._support[block] * (0.2 if role & (_APART | Role.HEADING) else 1))

    def _is_template(self, block: Block) -> bool:
        return self._template.share(block) >= _TEMPLATE

    def _find_passages(self) -> list[Passage]:
        series: dict[Hashable, list[list[Block]]] = defaultdict(list)
        for block in self._weights:
            runs = series[self._outline.style(block)]
            if not runs or not self._goes_on(runs[-1], block):
                runs.append([])
            runs[-1].append(block)
        return [Passage(run, self._passage_weight(run)) for runs in series.values() for run in runs]

    def _goes_on(self, run: list[Block], block: Block) -> bool:
        outline, last = self._outline, run[-1]
        parents = [self._parent(each) for each in (last, block)]
        if parents[0] == parents[1] != NO_FLOW:
            return True
        if block.index - last.index > _LONGEST_BREAK:
            return False
        # A text may be cut into several boxes, but what lies outside the box around all of those is something else.
        depth = outline.layout.nesting.depth_of
        climb = depth(outline.flow(last)) - depth(outline.around(last, block))
        between = outline.blocks[last.index + 1 : block.index]
        if climb > 2 and any(Role.HEADLINE in outline.role(other) for other in between):
            return False
        ahead = (
            other
            for other in outline.blocks[block.index : block.index + 3]
            if outline.style(other) == outline.style(block)
        )
        is_substantial = sum(self._weights.get(other, 0) for other in ahead) > _PARAGRAPH
        return climb <= 2 or (climb <= 6 and is_substantial and len(between) <= 25)

    def _parent(self, block: Block) -> int:
        flow = self._outline.flow(block)
        return flow if flow == NO_FLOW else self._outline.layout.nesting.outer(flow)

    def _passage_weight(self, blocks: list[Block]) -> float:
        """Paragraphs of one text adjoin or share a box. Comments and teasers do neither, and add up to little."""
        distinct = sorted({block.text: block for block in blocks}.values(), key=lambda block: block.index)
        stretches = [self._weights[distinct[0]]]
        for before, block in pairwise(distinct):
            if block.index - before.index > 1 and not self._parent(before) == self._parent(block) != NO_FLOW:
                stretches.append(0.0)
            stretches[-1] += self._weights[block]
        return sum(weight * _SCATTERED**rank for rank, weight in enumerate(sorted(stretches, reverse=True)))

    def _merit(self, passage: Passage, title: Block | None) -> float:
        merit = log(passage.weight / _SHORT) - 0.5 * log(max(passage.weight / _LONG, 1))
        if title is None:
            return merit
        following = [block for block in passage.blocks if block.index > title.index]
        if not following:
            return merit - 3 - log(1 + self._outline.steps(title, passage.blocks[-1]) / _FAR)
        first = following[0]
        rivals = (other for other in self._passages if title.index < other.blocks[0].index < first.index)
        overtaken = max((other.weight for other in rivals if other.blocks[-1].index < first.index), default=0)
        share = sum(map(self._weights.__getitem__, following)) / sum(map(self._weights.__getitem__, passage.blocks))
        return merit + log(share) - log(1 + overtaken / _OVERTAKEN) - log(1 + self._outline.steps(title, first) / _FAR)

    def _joined(self, members: list[Block], title: Block | None) -> list[Block]:
        """With the paragraphs that read on from them in another box, as they do behind a "read more"."""
        outline, look = self._outline, members[0].look
        for passage in sorted(self._passages, key=lambda other: abs(other.blocks[0].index - members[0].index)):
            blocks = passage.blocks
            if len(blocks) < 2 or blocks[0].look != look or outline.role(blocks[0]) != outline.role(members[0]):
                continue
            before, after = (blocks, members) if blocks[0].index < members[0].index else (members, blocks)
            between = outline.blocks[before[-1].index + 1 : after[0].index]
            adjoins = before[-1].index < after[0].index and len(between) <= 2
            if not adjoins or (title and blocks[0].index < title.index) or passage.weight < _SHORT / 2:
                continue
            depth = outline.layout.nesting.depth_of
            flows = [outline.flow(block) for block in (before[-1], after[0])]
            climb = max(map(depth, flows)) - depth(outline.around(before[-1], after[0]))
            if (
                climb <= 3
                and outline.tag(flows[0]) == outline.tag(flows[1])
                and not any(Role.HEADING in outline.role(block) for block in between)
            ):
                members = before + after
        return members

    def _filled(self, members: list[Block], title: Block | None) -> list[Block]:
        """The paragraphs, with all that belongs among and around them in their box."""
        outline = self._outline
        container = outline.around(members[0], members[-1])
        while container != NO_FLOW and (len(outline.extent(container)) == 1 or outline.tag(container) in _TEXT_TAGS):
            container = outline.layout.nesting.outer(container)
        extent = outline.extent(container) if container != NO_FLOW else range(members[0].index, members[-1].index + 1)
        start = max(extent.start, title.index + 1) if title and title.index < members[0].index else extent.start
        own, parents = set(members), {self._parent(block) for block in members}
        parents |= {container, *(outline.flow(block) for block in members)}
        kept = [
            block
            for block in outline.blocks[start : extent.stop]
            if block in self._support
            if block in own or self._belongs(block, members, container, parents)
        ]
        while kept[-1] not in own and not self._closes(kept[-1], kept[-2]):
            kept.pop()
        while kept[0] not in own and not self._opens(kept[0], kept[1]):
            kept.pop(0)
        return kept

    def _closes(self, block: Block, previous: Block) -> bool:
        role = self._outline.role(block)
        return (
            Role.HEADING not in role
            and block.index - previous.index <= 2
            and (self._support[block] >= 0.25 or Role.INSET in role)
        )

    def _opens(self, block: Block, following: Block) -> bool:
        role = self._outline.role(block)
        is_wording = self._support[block] >= (_SENTENCE / 2 if block.look == following.look else _SENTENCE)
        is_listed = Role.INSET in role and not self._outline.link_share[block.index] and block.look == following.look
        return following.index - block.index <= 3 and (is_wording or is_listed or Role.HEADING in role)

    def _belongs(self, block: Block, members: list[Block], container: int, parents: set[int]) -> bool:
        outline, usual = self._outline, members[len(members) // 2]
        role = outline.role_within(block, container) & ~outline.role(usual)
        linked = outline.link_share[block.index]
        if role & _APART or (self._is_template(block) and Role.HEADING not in role):
            return False
        if linked > _MOSTLY_LINKS and Role.QUOTE not in role and "://" not in block.text:
            return False
        if outline.style(block) == outline.style(usual):
            return True
        wrappers = self._wrappers(block, parents)
        if wrappers is None or outline.follows_picture(block):
            return False
        if Role.INSET in role:
            return wrappers <= (4 if Role.QUOTE in role else 2)
        if Role.HEADING in role:
            return wrappers <= 1 and self._heads_prose(block)
        if block.look.size < 0.9 * usual.look.size:
            return False
        if self._template.is_known:
            return wrappers <= 2  # advertisements and buttons have already fallen away with the template
        return wrappers == 0 or (wrappers <= 1 and self._support[block] > _SENTENCE)

    def _heads_prose(self, heading: Block) -> bool:
        following = self._outline.blocks[heading.index + 1 : heading.index + 3]
        return any(self._outline.link_share[block.index] <= _MOSTLY_LINKS for block in following[:1])

    def _wrappers(self, block: Block, parents: set[int]) -> int | None:
        """How many plain boxes lie between a block and one that holds paragraphs of the text."""
        outline = self._outline
        unit = outline.flow(block)
        if unit == NO_FLOW or unit in parents:
            return 0
        count = int(outline.tag(unit) == "div" and self._support[block] < _SENTENCE)
        while (unit := outline.layout.nesting.outer(unit)) != NO_FLOW:
            if unit in parents:
                return count
            count += not outline.is_inset(unit)
        return count if not parents - {NO_FLOW} else None

    def _standfirst(self, title: Block, body: list[Block]) -> list[Block]:
        """The summary between a title and its text: sentences close to the title, and no caption."""
        outline, statements = self._outline, self._subject.statements
        summaries = [Wording(text) for text, _ in statements.about("description", None, None)] if statements else []
        printed = {block.text for block in body} | {title.text}
        found = []
        for block in outline.blocks[title.index + 1 : body[0].index]:
            if block not in self._weights or block.text in printed or outline.role(block) & _APART:
                continue
            is_stated = any(summary.likeness(block.text) > 0.6 for summary in summaries)
            is_near = outline.steps(title, block) <= 2 or body[0].index - block.index == 1
            stands_out = block.look.prominence > body[0].look.prominence
            is_sentence = self._support[block] >= _SENTENCE and not outline.follows_picture(block)
            if is_stated or (is_sentence and (is_near or stands_out) and block.look.size >= body[0].look.size):
                found.append(block)
                printed.add(block.text)
        return found
