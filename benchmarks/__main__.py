"""Runs the benchmarks: `uv run python benchmarks [NAME...]`. Compare ratios, as times depend on the machine."""

import argparse
import os
import platform

import abstention
import analysis
import classifier
import confidence
import ner
import patterns
import pdf
import scaling
from corpus import CORPUS

# The timed ones come first, before the others have filled any cache with the corpus's text.
BENCHMARKS = {
    module.__name__: module for module in (pdf, analysis, scaling, abstention, confidence, patterns, classifier, ner)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; by default, all")
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"no benchmark is named {unknown.pop()}; choose from {', '.join(BENCHMARKS)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for name, module in BENCHMARKS.items():
        if name in names:
            print(f"\n{name}: {module.__doc__}", flush=True)
            if module is scaling or CORPUS.is_dir():
                module.run()
            else:
                print(f"skipped: there is no corpus at {CORPUS}")


if __name__ == "__main__":
    main()
