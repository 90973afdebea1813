"""The source of every random choice."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance(random.Random):
    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def one(self, *options: T) -> T:
        return self.choice(options)

    def some(self, options: Sequence[T], fewest: int, most: int) -> list[T]:
        return self.sample(options, min(len(options), self.randint(fewest, most)))

    def spread(self, low: float, high: float) -> float:
        """A number between the bounds, more often a small one, as prices and counts are."""
        return low + (high - low) * self.random() ** 2

    def code(self, pattern: str) -> str:
        """The pattern with a digit for each # and a capital for each ?."""
        signs = {"#": "1234567890", "?": "ABCDEFGHKLMNPRSTVW"}
        return "".join(self.choice(signs.get(sign, sign)) for sign in pattern)
