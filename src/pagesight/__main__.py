"""`python -m pagesight` is the same as `pagesight`."""

from pagesight.cli import main

if __name__ == "__main__":
    main()
