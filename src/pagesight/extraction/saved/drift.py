"""What a saved list pattern cannot know by itself, and asks a search: whether it still fits, and what it leaves out."""

from collections.abc import Callable, Sequence
from functools import cached_property
from statistics import fmean

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.outcome import Match, Outcome
from pagesight.extraction.saved.extents import FEW
from pagesight.extraction.saved.format import SavedPattern
from pagesight.extraction.saved.lists import ListReader
from pagesight.extraction.saved.sight import Sight

_SHRUNK = 0.5  # of the records that the pattern was saved with
_DOUBTFUL = 0.3  # the support below which what is found by its look alone may be something else


class Application:
    """Patterns, applied to one page. The search is made at most once, and only if it is needed."""

    def __init__(self, sight: Sight, patterns: Sequence[SavedPattern], search: Callable[[], Outcome]) -> None:
        self._sight, self._patterns, self._search = sight, patterns, search
        reader = ListReader(sight)
        self.outcome = reader.read(patterns)
        self._claims: Claims = reader.claims
        self._lacking = reader.lacking
        self._empty = [s for s in sight.document.seekers if not any(s.name in m.values for m in self.outcome.matches)]
        for seeker in self._empty if self.outcome.matches else ():
            if not any(seeker.name in pattern.fields for pattern in patterns):
                for match, values in self._searched_values(seeker).items():
                    match.values[seeker.name] = values

    def drift(self) -> str:
        """Why the patterns do not fit, if they do not."""
        found, seen = len(self.outcome.matches), sum(pattern.records_seen for pattern in self._patterns)
        if not found:
            return f"no {self._lacking} is as it describes"
        if self._is_doubtful() and len(self._counterparts) < found / 2:
            return "what it describes here does not make a record"
        if moved := next(filter(self._has_moved, self._empty), None):
            return f"{moved.name} is no longer as it describes"
        # Either the list is short today, or the pattern fits only a corner of a new design.
        if found < _SHRUNK * seen and len(self._searched) >= max(2 * found + 2, _SHRUNK**2 * seen):
            return f"it gives {found:,} of the page's {len(self._searched):,} records"
        return ""

    def _is_doubtful(self) -> bool:
        fields = [field for pattern in self._patterns for field in pattern.fields.values()]
        if any(isinstance(field.column, str) or field.preceded_by or field.element for field in fields):
            return False
        return (
            fmean(values[0].support for match in self.outcome.matches for values in match.values.values()) < _DOUBTFUL
        )

    def _has_moved(self, seeker: Seeker) -> bool:
        """An optional field may be missing, unless it clearly stands somewhere else."""
        described = [pattern.fields[seeker.name] for pattern in self._patterns if seeker.name in pattern.fields]
        heads = [field.column for field in described if isinstance(field.column, str)]
        if not described or any(map(self._sight.tables.has_head, heads)):
            return False
        elsewhere = self._searched_values(seeker)
        if any(field.heads for field in described):
            return len({values[0].place for values in elsewhere.values()}) > 1
        return len(elsewhere) >= max(FEW, len(self.outcome.matches) / 2)

    def _searched_values(self, seeker: Seeker) -> dict[Match, list[Candidate]]:
        found = {match: other.values.get(seeker.name) for match, other in self._counterparts.items()}
        return {match: values for match, values in found.items() if values and all(map(self._claims.is_free, values))}

    @cached_property
    def _searched(self) -> list[Match]:
        return self._search().matches

    @cached_property
    def _counterparts(self) -> dict[Match, Match]:
        """For each record, the search's record that has its anchor."""
        held: dict[int, list[tuple[Candidate, Match]]] = {}
        for other in self._searched:
            for value in (value for values in other.values.values() for value in values):
                held.setdefault(value.block.index, []).append((value, other))
        return {
            match: other
            for match in self.outcome.matches
            for value, other in held.get(match.anchor.block.index, ())
            if value.overlaps(match.anchor)
        }
