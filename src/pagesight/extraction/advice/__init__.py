"""What the matcher may consult besides a field's own tagger. See `docs/learning.md` and `docs/linking.md`."""

from pagesight.extraction.advice.advice import NO_ADVICE, Advice, Adviser

__all__ = ["NO_ADVICE", "Advice", "Adviser"]
