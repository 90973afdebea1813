"""Fetching a document without a browser, which is all that a PDF or a saved page needs."""

import http.client
import time
import urllib.error
import urllib.request
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from pagesight.errors import SourceError


@dataclass(frozen=True, slots=True)
class Download:
    url: str  # after redirects
    data: bytes


def http_error(status: int) -> SourceError:
    answer = f"HTTP {status} {http.client.responses.get(status, '')}".rstrip()
    if status in (401, 403):
        remedy = "save the page from your own browser and give the file"
    else:
        remedy = "try again later" if status == 429 or status >= 500 else "check the address"
    return SourceError(f"the server answered {answer}; {remedy}")


def unreachable(reason: object) -> SourceError:
    return SourceError(f"the address cannot be reached ({' '.join(str(reason).split())}); check it and your connection")


def too_slow(timeout: float) -> SourceError:
    return SourceError(f"timed out, as the document was not ready within {timeout:g} s; allow a longer timeout")


def download(url: str, timeout: float) -> Download:
    deadline = time.monotonic() + timeout
    try:
        parts = urlsplit(url)
        as_they_are = "%/:=&?~+!$,;'@()*[]"
        address = parts._replace(path=quote(parts.path, as_they_are), query=quote(parts.query, as_they_are)).geturl()
        request = urllib.request.Request(address, headers={"User-Agent": "Mozilla/5.0 (compatible; Pagesight)"})
        with urllib.request.urlopen(request, timeout=timeout) as response:
            chunks = []
            while chunk := response.read1(1 << 16):
                chunks.append(chunk)
                if time.monotonic() > deadline:
                    raise too_slow(timeout)
            if response.length:
                raise unreachable("the connection closed early")
            return Download(response.url, b"".join(chunks))
    except urllib.error.HTTPError as error:
        error.close()
        raise http_error(error.code) from error
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = error.reason if isinstance(error, urllib.error.URLError) else error
        if isinstance(cause, TimeoutError):
            raise too_slow(timeout) from error
        raise unreachable(getattr(cause, "strerror", None) or cause) from error
