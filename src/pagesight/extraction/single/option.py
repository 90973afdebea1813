"""A candidate with the evidence for it."""

from collections.abc import Hashable
from dataclasses import dataclass

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.matching.arrays import Floats


@dataclass(slots=True, eq=False)
class Option:
    """A merit is the logarithm of the odds against having no value, so that further signs add up."""

    candidate: Candidate
    value: Hashable  # equal for two printings of one value
    slots: tuple[Hashable, ...] = ()  # its role in the template, in more and in less detail
    merit: float = 0.0
    benefit: float = 0.0  # of the doubt: the merit that it has only because its field is required
    label: float = 0.0
    confirmed: float = 0.0  # by metadata
    signs: Floats | None = None  # the features that its confidence goes by
    template: float = 0.0  # the share of the site's other pages that have its whole block too
