"""Time and peak memory of analysis as a ranking grows from 200 to 20,000 rows, and a table from 6 to 60 fields."""

import multiprocessing
import random
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from measuring import seconds, verdict

import pagesight

SIZES, WIDTHS = (200, 2_000, 20_000), (6, 60)
WIDE_ROWS = 100
TIMED_RUNS = 3
MOST_GROWTH = 12
NEEDS_CORPUS = False


Task = tuple[Path, str | dict, int]  # a saved page, its schema and its number of records


def run() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        warm_up = _saved_ranking(folder, 50)
        _grow(warm_up, {f"{size:,} rows": (_saved_ranking(folder, size), "rankings", size) for size in SIZES})
        _grow(warm_up, {f"{width} fields": _wide_table(folder, width) for width in WIDTHS})


def _grow(warm_up: Path, tasks: dict[str, Task]) -> None:
    previous = None
    for title, task in tasks.items():
        cpu = min(_in_new_process(_cpu_seconds, warm_up, task) for _ in range(TIMED_RUNS))
        peak = _in_new_process(_peak_bytes, warm_up, task)
        line = f"{title:>11}: {cpu:7.3f} CPU s, peak {peak / 1e6:6.1f} MB"
        if previous:
            slower, larger = cpu / previous[0], peak / previous[1]
            met = max(slower, larger) <= MOST_GROWTH
            line += f"; {slower:.1f}x the time, {larger:.1f}x the memory {verdict(f'at most {MOST_GROWTH}x', met)}"
        print(line, flush=True)
        previous = cpu, peak


def _wide_table(folder: Path, width: int) -> Task:
    """A name and figures for many years, all of them asked for."""
    generator, years = random.Random(width), range(1960, 1959 + width)
    heads = "".join(f"<th>{year}" for year in years)
    rows = "".join(
        f"<tr><td>{_word(generator)}" + "".join(f"<td>{generator.randrange(10_000, 99_999)}" for _ in years)
        for _ in range(WIDE_ROWS)
    )
    saved = _saved(folder / f"wide-{width}.html", f"<tr><th>Name{heads}{rows}")
    return saved, {"fields": {"name": "text"} | {f"year_{year}": "integer" for year in years}}, WIDE_ROWS


def _word(generator: random.Random) -> str:
    return "".join(generator.choice("bdklmnrstv") + generator.choice("aeiou") for _ in range(3)).title()


def _saved(html: Path, rows: str) -> Path:
    html.write_text(f"<!doctype html><table cellpadding=4>{rows}</table>")
    pagesight.render(html, timeout=300).save(html.with_suffix(".pagesight"))
    return html.with_suffix(".pagesight")


def _saved_ranking(folder: Path, size: int) -> Path:
    """Nearly all names and numbers differ, so that no cache flatters the larger pages."""
    generator = random.Random(size)
    points = sorted(generator.sample(range(100_000, 1_000_000), size), reverse=True)
    countries = ["France", "Kenya", "Japan", "Brazil", "Norway", "Canada", "India"]
    rows = "".join(
        f"<tr><td>{rank}<td>{_word(generator)} {_word(generator)}<td>{generator.choice(countries)}<td>{score}"
        for rank, score in enumerate(points, 1)
    )
    return _saved(folder / f"{size}.html", f"<tr><th>Rank<th>Name<th>Country<th>Points{rows}")


def _in_new_process(measure, warm_up: Path, task: Task) -> float:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(_warm_up, warm_up).result()
        return pool.submit(measure, *task).result()


def _warm_up(saved: Path) -> None:
    pagesight.extract(saved, "rankings")


def _cpu_seconds(saved: Path, schema: str | dict, size: int) -> float:
    return seconds(_analyse, pagesight.render(saved), schema, size, clock=time.process_time)


def _peak_bytes(saved: Path, schema: str | dict, size: int) -> float:
    page = pagesight.render(saved)
    tracemalloc.start()
    _analyse(page, schema, size)
    return tracemalloc.get_traced_memory()[1]


def _analyse(page: pagesight.Page, schema: str | dict, size: int) -> None:
    found = len(pagesight.extract(page, schema))
    if found != size:
        raise RuntimeError(f"{found} records of {size} rows: the time of a wrong answer means nothing")
