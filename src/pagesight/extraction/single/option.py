"""A candidate with the evidence for it."""

from collections.abc import Hashable
from dataclasses import dataclass

from pagesight.extraction.candidates import Candidate


@dataclass(slots=True, eq=False)
class Option:
    """Merits are logarithms of odds, so that independent signs add up. A gain of 0.7 doubles the odds."""

    candidate: Candidate
    value: Hashable  # equal for two printings of one value
    slots: tuple[Hashable, ...] = ()  # its role in the template, in more and in less detail
    merit: float = 0.0
    label: float = 0.0
    confirmed: float = 0.0  # by metadata


@dataclass(slots=True, eq=False)
class Completed(Candidate):
    """Printed in part or ambiguously, as "3 April" is, and stated in full by metadata that agrees with the print."""

    stated: str = ""

    @property
    def text(self) -> str:
        return self.stated
