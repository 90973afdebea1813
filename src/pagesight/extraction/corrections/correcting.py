"""Tries edits of the saved pattern, and keeps the one that meets the most examples and fills the most cells.

The result is always what the edited pattern gives, so the pattern that a user downloads repeats it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from pagesight.extraction.completing import as_chosen, complete
from pagesight.extraction.corrections import guesses
from pagesight.extraction.corrections.examples import Correction, Example, example_of
from pagesight.extraction.engine import read_page, report, searches
from pagesight.extraction.nested.header import Header
from pagesight.extraction.nested.lists import grouped_fields
from pagesight.extraction.outcome import Match, Outcome
from pagesight.extraction.saved import Patterns, Result
from pagesight.extraction.saved.describing import differing
from pagesight.extraction.saved.drift import Application
from pagesight.extraction.saved.files import pattern_text
from pagesight.extraction.saved.format import SavedField, SavedPattern, described_fields, new_file, pinned_fields
from pagesight.extraction.saved.learning import learn_list
from pagesight.extraction.saved.lists import anchor_of
from pagesight.extraction.saved.sight import Sight
from pagesight.extraction.saved.single import SingleReader, learn_single
from pagesight.extraction.single import Choice
from pagesight.model import Extraction, LearnedPattern, Notice, Page
from pagesight.schema import Schema

_Draft = list[SavedPattern]


def correct(page: Page, schema: Schema, corrections: Sequence[Correction], *, metadata: bool = True) -> Extraction:
    """Of two corrections of one value, the later holds."""
    document, notices = read_page(page, schema)
    (result,) = Patterns(learn=not corrections).find([document], searches(schema, metadata))
    if not corrections:
        return report(document, notices, result)
    searched, chosen = result.outcome, as_chosen(document, result.outcome)
    grouped, header = grouped_fields(document, chosen), Header(document, metadata=metadata)
    corrector = _Corrector(Sight(document), header, grouped, chosen, chosen, metadata, [], [])
    corrector.draft = corrector.learned()
    futile = dict.fromkeys(each.field for each in corrections if each.field in grouped)
    corrections = [each for each in corrections if each.field not in grouped]
    examples = [example_of(correction, document) for correction in corrections]
    for each in filter(None, examples):
        corrector.take(each)
    result = corrector.result()
    if result.outcome is chosen:
        # Nothing was edited, and the checks are not to choose twice.
        result.outcome, result.fixed = searched, frozenset()
    final = complete(document, result.outcome, result.fixed)
    for correction, example in zip(corrections, examples, strict=True):
        if example is None or (example in corrector.examples and not example.met(final)):
            result.notices.append(_failure(correction, example))
    for name in futile:
        message = (
            f"A correction of {name} was left out: its list is searched for on each page. Give the field `labels`."
        )
        result.notices.append(Notice("correction-failed", message, field=name))
    return report(document, notices, result)


def _failure(correction: Correction, example: Example | None) -> Notice:
    name = correction.field
    if example is None:
        message = f"A correction of {name} was left out: only text can be corrected, and there is none at its place."
    else:
        verb, text = "takes" if example.is_value else "leaves out", example.span.block.text[:40]
        message = f"No pattern {verb} {text!r} as {name}. Check the field's type, or correct another field first."
    return Notice("correction-failed", message, field=name)


@dataclass(slots=True)
class _Corrector:
    sight: Sight
    header: Header
    grouped: set[str]
    searched: Outcome
    outcome: Outcome
    metadata: bool
    draft: _Draft
    examples: list[Example]

    @property
    def _is_single(self) -> bool:
        return isinstance(self.outcome, Choice)

    def learned(self) -> _Draft:
        if not self.outcome.matches:
            return []
        if self._is_single:
            return [learn_single([self.sight], [self.outcome], metadata=self.metadata, left_out=self.grouped)[0]]
        return learn_list(self.sight, self.outcome)[0]

    def result(self) -> Result:
        if not self.outcome.matches:
            return Result(self.outcome)
        # What all the values have in common describes them better than one example does.
        fuller = self.learned()
        draft = self.draft if differing(self._apply(fuller).matches, self.outcome.matches) else fuller
        saved = new_file(self.sight.document.schema, "one" if self._is_single else "many", draft)
        learned = LearnedPattern(pattern_text(saved), len(self.outcome.matches))
        return Result(self.outcome, learned=learned, fixed=described_fields(draft))

    def take(self, example: Example) -> None:
        self.examples = [each for each in self.examples if not self._contradict(each, example)] + [example]
        if example.met(self.outcome) == 1:
            return
        best, before = self._merit(self.outcome, self.outcome), self.outcome
        for draft in list(self._edits(example) if example.is_value else self._exclusions(example)):
            outcome = self._apply(draft)
            if (merit := self._merit(outcome, before)) > best and example.met(outcome):
                best, self.draft, self.outcome = merit, draft, outcome
                cells = [example.seeker.name in match.values for match in outcome.matches]
                if merit[0] == len(self.examples) and all(cells) and len(cells) == len(before.matches):
                    break

    def _contradict(self, earlier: Example, later: Example) -> bool:
        if earlier.span.overlaps(later.span):
            return earlier.seeker is later.seeker or (earlier.is_value and later.is_value)
        record = self._record_of(later)
        is_rival = (
            earlier.seeker is later.seeker and earlier.is_value and later.is_value and not later.seeker.field.many
        )
        return is_rival and record is not None and record is self._record_of(earlier)

    def _merit(self, outcome: Outcome, before: Outcome) -> tuple[float, int, int]:
        cells = sum(len(match.values) - 1 for match in outcome.matches)
        change = abs(len(outcome.matches) - len(before.matches)) if before.matches else -len(outcome.matches)
        return sum(each.met(outcome) for each in self.examples), cells, -change

    def _apply(self, draft: _Draft) -> Outcome:
        if self._is_single:
            return SingleReader([self.sight], metadata=self.metadata).read(draft[0])[0]
        outcome = Application(self.sight, draft, lambda: self.searched).outcome
        self.header.settle(outcome, pinned_fields(draft))
        return outcome

    def _record_of(self, example: Example) -> Match | None:
        block = example.span.block
        for match in self.outcome.matches:
            if self._is_single or any(stretch.block is block for stretch in match.extent):
                return match
        return None

    def _edits(self, example: Example) -> Iterator[_Draft]:
        name, record = example.seeker.name, self._record_of(example)
        draft = self._released(example) or [SavedPattern(fields=self._blanks())]
        is_anchor = example.seeker is anchor_of(self.sight, draft[0])
        is_missed = record is None or name not in record.values or example.seeker.field.many
        for number, pattern in enumerate(draft):
            if is_missed and name in pattern.fields and self.draft:
                wider = guesses.widened(self.sight, example, pattern.fields[name])
                yield from (_with_field(draft, number, name, described) for described in wider)
        for described in guesses.like(self.sight, example, None if is_anchor else record):
            if not is_anchor or not self.draft or self._is_single:
                yield from (_with_field(draft, number, name, described) for number in range(len(draft)))
            elif record:
                yield [replace(draft[0], fields=self._kept(draft[0]) | {name: described})]
            else:
                for others in (self._kept(draft[0]), self._blanks()):
                    yield [*draft, replace(draft[0], records_seen=0, fields=others | {name: described})]

    def _blanks(self) -> dict[str, SavedField]:
        """Descriptions that allow anything, for the fields that a pattern cannot do without."""
        document = self.sight.document
        return {s.name: SavedField() for s in document.seekers if s is document.anchor or not s.field.optional}

    def _kept(self, pattern: SavedPattern) -> dict[str, SavedField]:
        """The descriptions, without what they say of a value's place by its anchor."""
        return {name: replace(each, side=None, line=None, count=None) for name, each in pattern.fields.items()}

    def _released(self, example: Example) -> _Draft:
        """Another field that holds the example's text changes places with its field, or is looked for anew."""
        seekers = (seeker for seeker in self.sight.document.own if seeker is not example.seeker)
        rivals = [each for each in seekers if Example(each, example.span, True).values(self.outcome)]

        def released(pattern: SavedPattern) -> SavedPattern:
            fields = dict(pattern.fields)
            for rival in (rival for rival in rivals if rival.name != pattern.anchor and rival.name in fields):
                del fields[rival.name]
                is_like = rival.family == example.seeker.family and example.seeker is not anchor_of(self.sight, pattern)
                if is_like and not self._is_single and example.seeker.name in fields:
                    fields[rival.name] = fields[example.seeker.name]
                elif not rival.field.optional:
                    fields[rival.name] = SavedField()
            return replace(pattern, fields=fields)

        return [released(pattern) for pattern in self.draft]

    def _exclusions(self, example: Example) -> Iterator[_Draft]:
        name, wrong = example.seeker.name, example.values(self.outcome)[0]
        values = [value for match in self.outcome.matches for value in match.values.get(name, ())]
        others = [value for value in values if value is not wrong]
        for number, pattern in enumerate(self.draft):
            if len(self.draft) > 1:
                yield self.draft[:number] + self.draft[number + 1 :]
            if name in pattern.fields:
                narrower = guesses.narrowed(self.sight, wrong, pattern.fields[name], others)
                yield from (_with_field(self.draft, number, name, described) for described in narrower)


def _with_field(draft: _Draft, number: int, name: str, described: SavedField) -> _Draft:
    edited = replace(draft[number], fields=draft[number].fields | {name: described})
    return [*draft[:number], edited, *draft[number + 1 :]]
