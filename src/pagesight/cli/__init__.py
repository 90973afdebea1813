"""The `pagesight` command."""

import sys

from pagesight.cli.status import Status


def main() -> None:
    try:
        # Imported here, so that Ctrl-C is quiet during start-up too.
        from pagesight.cli.entry import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(Status.INTERRUPTED)
