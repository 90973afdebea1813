"""A candidate with the evidence for it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from pagesight.extraction.candidates.seeker import Candidate


@dataclass(slots=True, eq=False)
class Option:
    """Merits are logarithms of odds, so that independent signs add up. A gain of 0.7 doubles the odds."""

    candidate: Candidate
    value: Hashable  # equal for two printings of one value
    slots: tuple[Hashable, ...] = ()  # its role in the template, in more and in less detail
    merit: float = 0.0
    label: float = 0.0
    confirmed: float = 0.0  # by metadata
    template: float = 0.0  # the share of the site's other pages that have its whole block too
    signs: Mapping[str, float] = field(default_factory=dict)  # of an amount: those whose weights are fitted
