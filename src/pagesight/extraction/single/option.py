"""A candidate with the evidence for it."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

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


@dataclass(slots=True, eq=False)
class Completed(Candidate):
    """Printed in part or ambiguously, as "3 April" is, and spelled out from metadata or markup that agrees with it."""

    stated: str = ""

    @classmethod
    def of(cls, printed: Candidate, stated: str) -> Completed:
        return cls(printed.block, printed.start, printed.end, printed.support, printed.look, stated=stated)

    @property
    def text(self) -> str:
        return self.stated
