"""What an estimate of the text says of each block: how much of it lies nearby, in the same element or the same look."""

import numpy as np

from pagesight.extraction.matching.arrays import Floats
from pagesight.extraction.single.prose.enclosures import MARKS
from pagesight.extraction.single.prose.features import Blocks, Features, latest, shifted

_FEW = 30  # characters; keeps a share of little text near zero
_REACHES = (3, 10)  # blocks
_HOLDERS = [MARKS.index(name) for name in ("in_article", "in_main", "called_text", "called_story")]


def pooled(blocks: Blocks, chances: Floats) -> Features:
    """`chances` says for each block how likely it is part of the text."""
    lengths, enclosures = blocks.lengths, blocks.enclosures
    masses = chances * lengths
    total, running = masses.sum() + _FEW, np.cumsum(masses)
    found = {
        "chance": chances,
        "text_before": (running - masses) / total,
        "text_after": (running[-1] - running) / total,
    }
    found["is_amid"] = np.sqrt(np.minimum(found["text_before"], found["text_after"]).clip(0))
    found["text_of_page"] = np.full(len(masses), np.log(total / 2000) / 2)
    for step in (1, 2, -1, -2):
        found[f"chance_at_{-step}"] = shifted(chances, step)
    places, sums = enclosures.places, np.pad(np.cumsum([masses, lengths], axis=1), ((0, 0), (1, 0)))
    for reach in _REACHES:
        before = sums[:, places] - sums[:, np.maximum(places - reach, 0)]
        after = sums[:, np.minimum(places + reach + 1, len(places))] - sums[:, places + 1]
        found[f"density_{reach}_before"] = before[0] / (before[1] + _FEW)
        found[f"density_{reach}_after"] = after[0] / (after[1] + _FEW)
    held, whole = enclosures.sums(masses), enclosures.sums(lengths)
    for number, level in enumerate(enclosures.levels):
        found[f"share_around_{number}"] = held[level] / total
        found[f"density_around_{number}"] = (held[level] - masses) / (whole[level] - lengths + _FEW)
    for name, sorts in blocks.sorts.items():
        alike = np.bincount(sorts, masses)[sorts]
        found[f"share_of_{name}"] = alike / total
        found[f"density_of_{name}"] = (alike - masses) / (np.bincount(sorts, lengths)[sorts] - lengths + _FEW)
    heading = latest(blocks.own["is_heading"] > 0)
    found["chance_of_heading"] = chances[heading] * (heading >= 0)
    found["density_of_section"] = (np.bincount(heading + 1, masses) / (np.bincount(heading + 1, lengths) + _FEW))[
        heading + 1
    ]
    main = int(np.argmax(2 * held - whole))
    found["is_before_main"], found["is_after_main"] = places < enclosures.starts[main], places >= enclosures.stops[main]
    return found | _to_the_run(blocks, masses, held / total)


def main_run(blocks: Blocks, masses: Floats) -> range:
    """The stretch of blocks in which the text most outweighs the rest."""
    gains = np.concatenate([[0], np.cumsum(2 * masses - blocks.lengths * 0.8 - 2)])
    stop = max(int(np.argmax(gains - np.minimum.accumulate(gains))), 1)
    return range(int(np.argmin(gains[:stop])), stop)


def _to_the_run(blocks: Blocks, masses: Floats, shares: Floats) -> Features:
    run, places = main_run(blocks, masses), blocks.enclosures.places
    members = places[run.start : run.stop]
    # Its usual paragraph is a long one in the look that has most of it.
    looks = blocks.sorts["kind"][members]
    usual = int(members[np.argmax(masses[members] * (looks == np.bincount(looks, masses[members]).argmax()))])
    shared, climbs = blocks.enclosures.shared_with(usual)
    depths, marked = blocks.enclosures.depths, blocks.enclosures.marked
    articles, differs = marked[:, MARKS.index("in_article")], marked != marked[usual]
    return {
        "is_in_run": (places >= run.start) & (places < run.stop),
        "blocks_before_run": np.log1p(np.maximum(run.start - places, 0)) / 2,
        "blocks_after_run": np.log1p(np.maximum(places + 1 - run.stop, 0)) / 2,
        "size_to_usual": np.clip(4 * np.log(blocks.sizes / blocks.sizes[usual]), -2, 2),
        "is_smaller": blocks.sizes < blocks.sizes[usual],
        "depth_to_usual": np.clip(depths - depths[usual], -4, 4) / 2,
        "climb_from_usual": np.minimum(climbs, 6) / 2,
        "in_another_article": (articles > 0) & (articles != articles[usual]),
        "leaves_marks_of_usual": np.minimum((differs & (marked[usual] > 0))[:, _HOLDERS].sum(axis=1), 3) / 2,
        "has_look_of_usual": blocks.sorts["look"] == blocks.sorts["look"][usual],
        "share_with_usual": shares[shared],
        **_alignment(blocks, usual, "usual"),
    }


def _alignment(blocks: Blocks, other: int, name: str) -> Features:
    lefts, rights = blocks.lefts, blocks.rights
    overlap = np.minimum(rights, rights[other]) - np.maximum(lefts, lefts[other])
    return {
        f"in_column_of_{name}": np.clip(overlap / np.maximum(rights - lefts, 1), 0, 1),
        f"offset_from_{name}": np.log1p(abs(lefts - lefts[other]) / 20) / 2,
    }


def to_title(blocks: Blocks, chances: Floats, title: int | None) -> Features:
    """All zero where there is no title."""
    index, enclosures = title or 0, blocks.enclosures
    places, masses = enclosures.places, chances * blocks.lengths
    total, running = masses.sum() + _FEW, np.cumsum(masses)
    is_after = places > index
    shared, _ = enclosures.shared_with(index)
    middle = min(int(np.searchsorted(running, (running[index] + running[-1]) / 2)), len(places) - 1)
    sizes = enclosures.stops[shared] - enclosures.starts[shared]
    peers = np.cumsum(is_after & (blocks.sorts["look"] == blocks.sorts["look"][index]))
    found = {
        "follows_title": is_after,
        "precedes_title": (places < index) * (1 - running[index] / total),
        "is_next_to_title": places == index + 1,
        "nearness_to_title": is_after / (1 + abs(places - index) / 4),
        "text_since_title": is_after * np.log1p(abs(running - masses - running[index]) / 100) / 2,
        "is_above_title": blocks.bottoms <= blocks.tops[index],
        "is_with_title": sizes < sizes[middle],
        "is_beyond_title_and_text": sizes > sizes[middle],
        "follows_another_title": peers > 0,
        **_alignment(blocks, index, "title"),
    }
    return found if title is not None else {name: np.zeros(len(places)) for name in found}


def of_page(blocks: Blocks, chances: Floats) -> dict[str, float]:
    """What tells one text from an index of teasers, or from a page with no text."""
    own, masses = blocks.own, chances * blocks.lengths
    total, run = masses.sum() + 1, main_run(blocks, masses)
    is_text = (chances > 0.5) & (own["is_link"] == 0)
    pieces = np.bincount(np.cumsum(~is_text), masses * is_text)
    first, last = np.searchsorted(np.cumsum(masses), masses.sum() * np.array([0.05, 0.95]))
    span = slice(first, last + 1)
    cut = ("is_cut_short", "ends_sentence", "support", "linked", "ends_linked", "heading_linked", "is_repeated")
    beside = ("linked_before", "linked_after", "has_year_before", "has_year_after", "same_kind_before")
    found = {
        "text": np.log(min(total, 5000) / 500) / 2,
        "is_declared": blocks.is_declared,
        "has_markup": own["has_markup"][0],
        "sureness": masses @ chances / total,
        "share_of_prose": chances @ blocks.prose / (blocks.prose.sum() + 1),
        "share_of_page": total / (blocks.lengths.sum() + 1),
        "share_in_run": masses[run.start : run.stop].sum() / total,
        "share_of_longest_piece": pieces.max() / total,
        "longest_piece": np.log1p(min(pieces.max(), 3000) / 100) / 2,
        "links_amid": own["is_link"][span].mean(),
        "linked_headings_amid": np.log1p((own["is_link"] * own["is_heading"])[span].sum()),
        "linked_headings": np.log1p((own["is_link"] * own["is_heading"]).sum()) / 2,
        "share_under_links": masses @ (heading_is_link := own["heading_linked"] > 0.9) / total,
        "sections_under_links": np.log1p(len(np.unique(latest(own["is_heading"] > 0)[is_text & heading_is_link]))),
        "has_plain_headline": (own["in_h1"] * (1 - own["linked"]) * (own["length"] > 1.5)).max(),
        "has_stated_title": (own["is_stated_title"] * own["is_heading"]).max(),
        "articles": np.log(len(np.unique(blocks.enclosures.marked[is_text, MARKS.index("in_article")])) or 1),
        "dates_amid": np.log1p((own["has_year"] * (1 - chances))[span].sum()) / 2,
        "repeats_amid": own["is_repeated"][span].mean(),
        "years_amid": own["has_year"][span].mean(),
        **{name: masses @ own[name] / total for name in (*cut, *beside, "called_teaser", "in_list", "in_listing")},
    }
    return {name: float(value) for name, value in found.items()}
