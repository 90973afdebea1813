"""The text that already is some record's value. No text is the value of two fields or records, unless it is shared."""

from collections import defaultdict

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.layout import Block


class Claims:
    def __init__(self) -> None:
        self._by_block: dict[Block, list[Candidate]] = defaultdict(list)

    def is_free(self, candidate: Candidate) -> bool:
        claimed = self._by_block.get(candidate.block)
        return not claimed or not any(candidate.overlaps(other) for other in claimed)

    def copy(self) -> "Claims":
        other = Claims()
        other.add(*(value for values in self._by_block.values() for value in values))
        return other

    def touches(self, block: Block) -> bool:
        return bool(self._by_block.get(block))

    def add(self, *candidates: Candidate) -> None:
        for candidate in candidates:
            for piece in candidate.pieces:
                self._by_block[piece.block].append(piece)

    def replace(self, old: Candidate, new: Candidate) -> None:
        claimed = self._by_block[old.block]
        claimed[claimed.index(old)] = new

    def room(self, candidate: Candidate) -> tuple[int, int]:
        """The stretch of its block around a value that holds no other."""
        others = [other for other in self._by_block[candidate.block] if other is not candidate]
        low = max((other.end for other in others if other.end <= candidate.start), default=0)
        high = min((other.start for other in others if other.start >= candidate.end), default=len(candidate.block.text))
        return low, high
