"""What can be said of each block before anything is known of the page's text."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.matching.arrays import Floats, Ints, dense, rows
from pagesight.extraction.single.prose.enclosures import MARKS, Enclosures
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block

Features = dict[str, Floats]

_OPENING = 40  # characters by which a text is known again
_WORDING = (
    *("ends_sentence", "is_cut_short", "ends_in_colon", "ends_in_question", "starts_lower", "starts_with_quote"),
    *("commas", "digits", "capitals", "has_separator", "has_credit_sign", "opens_with_label", "has_year"),
    *("is_bold", "is_italic", "is_marked", "starts_linked", "ends_linked", "has_several_looks"),
)
_OF_NEIGHBOURS = ("length", "linked", "support", "size", "is_heading", "is_repeated", "has_year", "is_cut_short")
_CLOSERS, _QUOTES = "\"'”’»«“)]」』 ", "\"'“„«‘「"
_STOPS = tuple(".!?。！？؟।")
_YEAR = re.compile(r"(?:19|20)\d\d")
_SAMPLE = 80  # bytes of a text whose signs are counted
_DIGITS, _CAPITALS = b"0123456789", bytes(range(ord("A"), ord("Z") + 1))


class Blocks:
    """A page's blocks as columns."""

    def __init__(self, subject: Subject, supports: Sequence[float]) -> None:
        outline = subject.outline
        blocks = outline.blocks
        self.enclosures = Enclosures(outline.layout)
        self.is_declared = bool(subject.statements and subject.statements.declares_subject)
        # A sign of a wide script says more.
        self.lengths = np.sqrt([len(block.text.encode(errors="replace")) * len(block.text) for block in blocks])
        edges = rows(((b.left, b.right, b.top, b.bottom, b.look.size, len(b.lines)) for b in blocks), 6)
        self.lefts, self.rights, self.tops, self.bottoms, self.sizes, lines = edges.T
        linked, support = np.array(outline.link_share), np.array(supports)
        self.sorts: dict[str, Ints] = {
            "look": dense(block.look.key for block in blocks),
            "ink": dense((block.look.color, block.look.family) for block in blocks),
            "style": dense(map(outline.style, blocks)),
            "kind": dense(zip(self.enclosures.kinds, (block.look.key for block in blocks), strict=True)),
            "edge": np.unique(self.lefts // 8, return_inverse=True)[1],
            "ground": dense(block.fragments[0].background for block in blocks),
        }
        self.prose: Floats = self.lengths * (1 - linked) * support**2
        self.own: Features = {
            "length": np.log1p(self.lengths) / 2,
            "is_short": self.lengths < 30,
            "lines": np.log(lines),
            "linked": linked,
            "is_link": linked > 0.9,
            "support": support,
            "size": np.clip(3 * np.log(self.sizes / outline.text_size), -2, 2),
            **dict(zip(_WORDING, rows(map(_wording, blocks), len(_WORDING)).T, strict=True)),
            **_echoes(subject),
            **self._marks(),
            **self._spacing(subject),
        }
        own = self.own
        is_tagged = own["in_h1"] + own["in_h2"] + own["in_lesser_heading"] > 0
        own["is_heading"] = is_tagged | ((own["size"] + own["is_bold"] > 0.6) & (self.lengths < 120))
        own["points_elsewhere"] = own["ends_linked"] * (linked > 0.45) * (1 + own["opens_with_label"])
        own["link_ends_no_sentence"] = own["ends_linked"] * (1 - own["ends_sentence"])
        own |= self._surroundings()
        self.table = table(own)

    def _marks(self) -> Features:
        """A mark counts for less on an element that holds all the prose: a page "with sidebar" is no sidebar."""
        marked = self.enclosures.marked
        shares = self.enclosures.sums(self.prose) / (self.prose.sum() + 200)
        marks = dict(zip(MARKS, ((marked > 0) * (1 - shares[marked])).T, strict=True))
        for name in ("in_article", "in_main", "called_text", "called_story"):
            elements = marked[:, MARKS.index(name)]
            marks[f"prose_{name}"] = (elements > 0) * shares[elements]
        sizes = self.enclosures.stops - self.enclosures.starts
        for name in ("called_picture", "called_plea", "called_credit", "called_related", "called_lead"):
            elements = marked[:, MARKS.index(name)]
            marks[f"closely_{name}"] = (elements > 0) * (sizes[elements] <= 4)
        return marks | {"has_markup": np.full(len(marked), self.enclosures.depths.max() > 1)}

    def _spacing(self, subject: Subject) -> Features:
        page, blocks = subject.outline.layout.page, subject.outline.blocks
        pictures = [
            index
            for index, box in enumerate(page.boxes)
            if box.kind == "image" and box.tag != "svg" and box.rect.height > 40
        ]
        passed = np.searchsorted(pictures, [block.fragments[0].box for block in blocks])
        gaps = (self.tops - shifted(self.bottoms, 1)) / subject.outline.text_size
        depths = self.enclosures.depths
        before = {
            "picture": passed > shifted(passed, 1),
            "gap": np.log1p(np.clip(gaps, 0, 20)),
            "jump": gaps < -0.5,
            "indent": np.log1p(abs(self.lefts - shifted(self.lefts, 1)) / 20) / 2,
            "descent": np.clip(depths - shifted(depths, 1), -4, 4) / 2,
            **{f"same_{name}": self.sorts[name] == shifted(self.sorts[name], 1) for name in ("look", "kind")},
        }
        return {
            **{f"{name}_before": values for name, values in before.items()},
            **{f"{name}_after": shifted(values, -1) for name, values in before.items()},
            "width": np.clip((self.rights - self.lefts) / max(page.sheets[0].width, 1), 0, 1),
        }

    def _surroundings(self) -> Features:
        own, enclosures = self.own, self.enclosures
        found = {
            f"{name}_{side}": shifted(own[name], step)
            for name in _OF_NEIGHBOURS
            for side, step in (("before", 1), ("after", -1))
        }
        heading = latest(own["is_heading"] > 0)
        for name in ("linked", "size", "ends_in_question"):
            found[f"heading_{name}"] = own[name][heading] * (heading >= 0)
        counts = enclosures.stops - enclosures.starts
        found["is_in_small_box"] = counts[enclosures.levels[0]] <= 3
        for name in ("is_link", "points_elsewhere", "is_repeated", "has_year", "picture_before"):
            shares = enclosures.sums(own[name]) / counts
            found |= {f"{name}_around_{n}": shares[level] for n, level in enumerate(enclosures.levels[:2])}
        for number, level in enumerate(enclosures.levels[:3]):
            found[f"blocks_around_{number}"] = np.log(counts[level]) / 2
        found["is_first_within"] = enclosures.starts[enclosures.levels[0]] == enclosures.places
        found["is_last_within"] = enclosures.stops[enclosures.levels[0]] == enclosures.places + 1
        return found


def supports_of(subject: Subject, seeker: Seeker) -> list[float]:
    return [max((span.support for span in seeker.tag(block.text)), default=0.0) for block in subject.outline.blocks]


def _wording(block: Block) -> tuple[float, ...]:
    text, look, runs = block.text, block.look, block.runs
    end, sample = text.rstrip(_CLOSERS), text[:_SAMPLE].encode("ascii", "replace")
    return (
        end.endswith(_STOPS),
        "…" in text[-15:] or "..." in text[-15:],
        end.endswith((":", "：")),
        end.endswith("?"),
        text[:1].islower(),
        text[:1] in _QUOTES,
        min(text.count(","), 4) / 2,
        min(4 * (1 - len(sample.translate(None, _DIGITS)) / (len(sample) or 1)), 1),
        min(3 * (1 - len(sample.translate(None, _CAPITALS)) / (len(sample) or 1)), 1.5),
        "|" in text or "·" in text or " / " in text,
        "©" in text or "@" in text,
        ": " in text[:25],
        len(text) < _SAMPLE and _YEAR.search(text) is not None,
        look.bold,
        look.italic,
        block.marked,
        runs[0].link is not None,
        runs[-1].link is not None,
        len(runs) > 1,
    )


def _echoes(subject: Subject) -> Features:
    """Whether a text comes again: on the page, or as the summary or the title that the page states."""
    openings = [block.text[:_OPENING] for block in subject.outline.blocks]
    counts, numbers = Counter(openings), dense(openings)
    found = {
        "is_repeated": np.array([counts[opening] > 1 for opening in openings]),
        "came_before": numbers < shifted(np.maximum.accumulate(numbers) + 1, 1),
    }
    for name in ("description", "title"):
        stated = subject.statements.about(name, None, None) if subject.statements else []
        said = " ".join(text[:400] for text, _ in stated)
        found[f"is_stated_{name}"] = np.array([len(opening) > 15 and opening in said for opening in openings])
    return found


def shifted(values: Floats, step: int) -> Floats:
    """For each block, the value of the one so many before it; zero beyond the page."""
    moved = np.zeros_like(values)
    if step > 0:
        moved[step:] = values[:-step]
    else:
        moved[:step] = values[-step:]
    return moved


def latest(holds: Floats) -> Ints:
    """For each block, the last one up to it for which something holds, or -1."""
    return np.maximum.accumulate(np.where(holds, np.arange(len(holds)), -1))


def table(features: Mapping[str, Floats]) -> Floats:
    return np.array(list(features.values()), np.float32).T
