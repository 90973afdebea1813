"""Doubt about one record → notices."""

from collections.abc import Iterator, Mapping
from math import prod
from typing import NamedTuple

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.records.notices import ambiguous_field, field_not_found
from pagesight.layout import Layout
from pagesight.model import Notice
from pagesight.tagging.reading import quoted

SURE_RECORD = 0.45  # the probability of a wholly right record below which there is a notice
_NEARLY_AS_WEAK = 0.1


class Decision(NamedTuple):
    """What became of one field."""

    values: list[Candidate]
    chance: float  # that the values, or their absence, are right
    merit: float = 0.0
    runners_up: tuple[tuple[Candidate, float], ...] = ()  # other values with their chances, best first
    is_labelled: bool = False
    is_tied: bool = False  # nothing but its place tells the value from the first runner-up


def doubts_of(layout: Layout, decisions: Mapping[str, Decision]) -> Iterator[Notice]:
    """Where the record as a whole is in doubt, the blame goes to its weakest fields."""
    whole, least = prod(each.chance for each in decisions.values()), min(each.chance for each in decisions.values())
    for name, decision in decisions.items():
        rival = decision.runners_up[0][0] if decision.runners_up else None
        if rival and decision.is_tied:
            yield ambiguous_field(layout, name, rival)
        elif whole < SURE_RECORD and decision.chance <= least + _NEARLY_AS_WEAK * (1 - least):
            guess = f"is {quoted(decision.values[0].text)}" if decision.values else "was left empty"
            message = f"The record is in doubt ({whole:.0%} sure), most of all {name}, which {guess}; the runner-up is"
            message += f" {quoted(rival.text) if rival else 'no value'}. If that is wrong, give {name} `labels`."
            evidence = tuple(layout.evidence(rival.block, rival.start, rival.end)) if rival else ()
            yield Notice("doubtful-field", message, field=name, evidence=evidence)
        elif not decision.values:
            yield field_not_found(name)
