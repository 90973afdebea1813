"""A client of DBpedia Spotlight's `annotate` service.

The protocol: https://github.com/dbpedia-spotlight/dbpedia-spotlight/wiki/Web-service
"""

import http.client
import time
import urllib.error
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import urlencode, urlsplit

import msgspec

from pagesight.errors import UsageError
from pagesight.tagging.linking.answers import Answers
from pagesight.tagging.linking.resources import IRI, OutageError, Resource, class_name

PUBLIC_ENDPOINT = "https://api.dbpedia-spotlight.org/en"

_CONFIDENCE = 0.5
_SEPARATOR = " ;\n"  # no name runs across it
_BATCH = 3000  # characters
_LONGEST_NAME = 200
_LONGEST_REPLY = 1 << 23  # bytes
_TIMEOUT = 15.0  # seconds, as are the next three
_PAUSES = (0.5, 2.0)  # before each further try
_LONGEST_PAUSE = 20.0
_REST = 300.0  # after an outage, so that a run over many documents does not wait for each
_PASSING = (408, 429, 500, 502, 503, 504)


class _Annotation(msgspec.Struct, rename=lambda name: f"@{name}"):
    URI: str
    surfaceForm: str
    offset: int
    types: str = ""


class _Reply(msgspec.Struct, rename={"text": "@text", "annotations": "Resources"}):
    text: str
    annotations: list[_Annotation] | _Annotation = []  # absent where nothing was found


class Spotlight:
    guesses = True

    def __init__(self, endpoint: str) -> None:
        self._address = _annotate_address(endpoint)
        self._answers = Answers(self._address)
        self._outage, self._resting_until = "", 0.0

    def look_up(self, names: Sequence[str]) -> Mapping[str, Sequence[Resource]]:
        wanted = [name for name in dict.fromkeys(names) if 0 < len(name) <= _LONGEST_NAME]
        found = self._answers.recall(wanted)
        for batch in _batches([name for name in wanted if name not in found]):
            answers = _by_name(batch, self._annotate(_SEPARATOR.join(batch)))
            self._answers.keep(answers)
            found |= answers
        return found

    def _annotate(self, text: str) -> list[_Annotation]:
        if time.monotonic() < self._resting_until:
            raise OutageError(self._outage)
        for pause in (*_PAUSES, None):
            try:
                return self._request(text)
            except urllib.error.HTTPError as error:
                error.close()
                cause, asked = f"answered HTTP {error.code}", error.headers.get("Retry-After", "")
                if error.code not in _PASSING:
                    break
            except (OSError, http.client.HTTPException) as error:
                reason = getattr(error, "reason", error)
                cause, asked = f"cannot be reached ({getattr(reason, 'strerror', None) or reason})", ""
            except (msgspec.DecodeError, UnicodeError):
                cause = "did not answer with Spotlight's JSON"
                break
            if pause is not None:
                time.sleep(min(int(asked), _LONGEST_PAUSE) if asked.isdecimal() else pause)
        self._outage = " ".join(f"Spotlight at {self._address} {cause}".split())
        self._resting_until = time.monotonic() + _REST
        raise OutageError(self._outage)

    def _request(self, text: str) -> list[_Annotation]:
        # Classes are filtered here and not by the service, so that one answer serves every field.
        form = urlencode({"text": text, "confidence": _CONFIDENCE}).encode()
        headers = {"Accept": "application/json", "User-Agent": "Pagesight"}
        with urllib.request.urlopen(urllib.request.Request(self._address, form, headers), timeout=_TIMEOUT) as reply:
            # The service writes its numbers as strings.
            found = msgspec.json.decode(reply.read(_LONGEST_REPLY), type=_Reply, strict=False).annotations
        return found if isinstance(found, list) else [found]


def _annotate_address(endpoint: str) -> str:
    try:
        parts = urlsplit(endpoint)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.username
    except ValueError:
        is_sound = False
    if not (is_sound and endpoint.isascii() and IRI.fullmatch(endpoint)):
        raise UsageError(
            "the Spotlight endpoint must be an http(s) URL with no login, such as http://localhost:2222/rest"
        )
    return parts._replace(path=parts.path.rstrip("/").removesuffix("/annotate") + "/annotate", fragment="").geturl()


def _batches(names: list[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for name in names:
        if batch and length + len(name) > _BATCH:
            yield batch
            batch, length = [], 0
        batch.append(name)
        length += len(name) + len(_SEPARATOR)
    if batch:
        yield batch


def _by_name(names: list[str], annotations: list[_Annotation]) -> dict[str, list[Resource]]:
    """An annotation counts only if it covers a whole name: "Paris" says nothing of "Paris Okafor"."""
    at = {(found.offset, found.surfaceForm.rstrip(".")): found for found in annotations if IRI.fullmatch(found.URI)}
    answers, offset = {}, 0
    for name in names:
        found = at.get((offset, name.rstrip(".")))
        classes = frozenset(map(class_name, filter(None, found.types.split(",")))) if found else frozenset()
        answers[name] = [Resource(found.URI, classes)] if found else []
        offset += len((name + _SEPARATOR).encode("utf-16-le")) // 2  # the service counts as Java does
    return answers
