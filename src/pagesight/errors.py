"""Every deliberate failure. A message is one line that names the cause and the remedy."""


class PagesightError(Exception):
    """The base of all errors that Pagesight raises on purpose."""


class UsageError(PagesightError):
    """The request itself is faulty, so nothing was done."""


class SchemaError(UsageError):
    """A schema cannot be read or makes no sense."""


class SourceError(PagesightError):
    """One document cannot be fetched or read."""


class DriftError(SourceError):
    """A saved pattern no longer fits a document, and searching again was not allowed."""


class BrowserError(SourceError):
    """A document needs a browser, and none can be started."""
