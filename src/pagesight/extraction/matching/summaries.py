"""A group and its columns, in plain words and as rectangles."""

from collections.abc import Iterable

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.matching.assignment import NONE
from pagesight.extraction.matching.judging import Trial
from pagesight.extraction.matching.question import Question
from pagesight.extraction.matching.values import candidates_of
from pagesight.extraction.outcome import in_words
from pagesight.layout.structure.groups import Group, Stretch
from pagesight.layout.structure.passages import Part
from pagesight.model import PatternSummary, Rect
from pagesight.model.extraction import Outline

_ORIGINS = {
    "grid": "rows of a table",
    "transposed": "columns of a table",
    "boxes": "like boxes",
    "runs": "runs of boxes",
    "flow": "runs of lines",
}
_SOURCES = {"heading": "before the records that share it", "spanning": "in a cell that spans rows"}
_SOURCES |= {"repeated": "carried down to blank cells"}


def summarise(question: Question, group: Group, trial: Trial, score: float, lost_because: str = "") -> PatternSummary:
    """Of a group that lost, only a sample was read, so its number of records is an estimate."""
    entries = (trial.kept if trial.kept.any() else trial.complete).nonzero()[0]
    fields, columns = [], []
    for seeker, options, values in zip(question.seekers, trial.offer.options, trial.values, strict=True):
        if found := [options.sources[at] for at in values.chosen[entries].tolist() if at != NONE]:
            passages, tree = trial.offer.passages, question.structure.tree
            printed = [candidates_of(passages[spot.entry], spot, reading, tree) for spot, reading in found]
            spot, _ = found[len(found) // 2]
            passage = passages[spot.entry]
            part = passage.parts[passage.parts_at[passage.fragment_at(spot.low)]]
            fields.append((seeker.name, in_words([each[0] for each in printed], _place(part))))
            columns.append((seeker.name, tuple(dict.fromkeys(_around(_stretches(each)) for each in printed))))
    outline = Outline(
        _ORIGINS[group.origin], tuple(_around(entry.stretches()) for entry in group.entries), tuple(columns)
    )
    records = round(len(entries) * len(group.entries) / len(trial.chances))
    return PatternSummary(tuple(fields), records, round(score, 2), lost_because, outline)


def _place(part: Part) -> str:
    head = f"under “{' / '.join(part.lane.heads)}”" if part.lane and part.lane.heads else ""
    return ", ".join(filter(None, [head, _SOURCES.get(part.cell.source, "")]))


def _stretches(values: Iterable[Candidate]) -> Iterable[Stretch]:
    return (Stretch(piece.block, piece.start, piece.end) for value in values for piece in value.pieces)


def _around(stretches: Iterable[Stretch]) -> Rect:
    rects = []
    for block, start, end in stretches:
        if end - start == len(block.text):
            rects.append(Rect(block.left, block.top, block.right - block.left, block.bottom - block.top))
        else:
            rects += [rect for _, rect in block.printed(start, end)]
    return Rect.around(rects)
