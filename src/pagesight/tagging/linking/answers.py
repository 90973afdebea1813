"""An endpoint's answers, kept between runs. A cache that cannot be used is passed over, as it only saves time."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress

import msgspec
from platformdirs import user_cache_path

from pagesight.tagging.linking.resources import Resource

_FILE = "spotlight-1.sqlite"  # the number is the format's version
_KEPT = 30 * 24 * 3600  # seconds


class Answers:
    def __init__(self, endpoint: str) -> None:
        self._endpoint = endpoint

    def recall(self, names: Iterable[str]) -> dict[str, list[Resource]]:
        found = {}
        query = "SELECT resources FROM answers WHERE endpoint = ? AND name = ? AND moment > ?"
        with suppress(OSError, sqlite3.Error, msgspec.DecodeError), _database() as database:
            for name in names:
                for (resources,) in database.execute(query, (self._endpoint, name, time.time() - _KEPT)):
                    found[name] = msgspec.json.decode(resources, type=list[Resource])
        return found

    def keep(self, answers: Mapping[str, list[Resource]]) -> None:
        rows = [(self._endpoint, name, msgspec.json.encode(each), time.time()) for name, each in answers.items()]
        with suppress(OSError, sqlite3.Error), _database() as database:
            database.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", rows)


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = user_cache_path("pagesight", ensure_exists=True) / _FILE
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "CREATE TABLE IF NOT EXISTS answers (endpoint, name, resources, moment, UNIQUE (endpoint, name))"
        )
        yield database
