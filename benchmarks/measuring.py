"""Timing, and one way to print a figure beside its target."""

import gc
import time
from collections.abc import Callable


def seconds(work: Callable[..., object], *arguments: object, clock: Callable[[], float] = time.perf_counter) -> float:
    gc.collect()
    start = clock()
    work(*arguments)
    return clock() - start


def verdict(target: str, met: bool) -> str:
    return f"(target {target}: {'met' if met else 'MISSED'})"
