"""The commands and their options. Each imports its work only when it runs, so that `--help` is instant."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from pagesight.errors import UsageError

if TYPE_CHECKING:
    from pagesight.schema import Schema

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})

Sources = Annotated[
    list[str],
    Argument(metavar="SOURCE...", help="URLs; HTML, MHTML, PDF or .pagesight files; folders; - for standard input."),
]
SchemaOption = Annotated[
    str | None,
    Option("--schema", "-s", metavar="NAME|FILE", help="A built-in schema; a YAML, JSON Schema, OWL or SHACL file."),
]
Fields = Annotated[
    str | None,
    Option(metavar="SPEC", help='A schema in short: "title:title, authors:person[], price:money?".'),
]
Pages = Annotated[str | None, Option(metavar="1-3,7", help="Read only these pages of a PDF.")]
Online = Annotated[bool, Option("--online", help="Let files load styles, scripts and images from the network.")]
NoMetadata = Annotated[bool, Option("--no-metadata", help="Ignore JSON-LD, Microdata, RDFa and <meta>.")]
ClassifierOption = Annotated[
    Path | None, Option("--classifier", metavar="FILE", help="Use what `pagesight train` learned.")
]
Ner = Annotated[
    str | None, Option(metavar="[MODEL|FOLDER]", help="Let a model of named entities vote; needs the extra `ner`.")
]
PatternOption = Annotated[
    Path | None, Option("--pattern", metavar="FILE", help="Apply a saved pattern, without search.")
]
Timeout = Annotated[float, Option(metavar="SECONDS", help="The time that one document may take to load.")]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"pagesight {version('pagesight')}")
        raise typer.Exit


@app.callback()
def _pagesight(
    version: Annotated[bool, Option("--version", callback=_show_version, help="Show the version and exit.")] = False,
) -> None:
    """Typed records from any web page or PDF, given only a schema.

    Try: pagesight extract proceedings.html --schema papers
    """


@app.command()
def extract(
    sources: Sources,
    schema: SchemaOption = None,
    fields: Fields = None,
    format: Annotated[
        Literal["table", "jsonl", "json", "csv", "parquet", "turtle", "jsonld"] | None,
        Option(
            "--format",
            "-f",
            metavar="FORMAT",
            help="table (on a terminal), jsonl (in a pipe), json, csv, parquet, turtle or jsonld.",
        ),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write here; the extension picks the format.")
    ] = None,
    evidence: Annotated[bool, Option("--evidence", help="Add each value's printed text and its place.")] = False,
    site: Annotated[bool, Option("--site", help="The sources share a template: analyse them together.")] = False,
    no_metadata: NoMetadata = False,
    save_pattern: Annotated[Path | None, Option(metavar="FILE", help="Save the pattern that was found.")] = None,
    pattern: PatternOption = None,
    on_drift: Annotated[
        Literal["relearn", "fail"], Option(help="What to do with a source that --pattern no longer fits.")
    ] = "relearn",
    classifier: ClassifierOption = None,
    ner: Ner = None,
    link: Annotated[
        bool, Option("--link", help="Add each name's IRI, from --labels, --spotlight or DBpedia's public service.")
    ] = False,
    spotlight: Annotated[str | None, Option(metavar="URL", help="Look names up at this DBpedia Spotlight.")] = None,
    labels: Annotated[Path | None, Option(metavar="FILE", help="Look names up in a file of labels and IRIs.")] = None,
    pages: Pages = None,
    online: Online = False,
    timeout: Timeout = 30,
    jobs: Annotated[int, Option("--jobs", "-j", metavar="N", min=1, help="Work on N sources at once.")] = 1,
    min_records: Annotated[int, Option(metavar="N", min=0, help="Exit with 3 if a source gives fewer records.")] = 0,
    strict: Annotated[bool, Option("--strict", help="Exit with 3 on any notice about the data.")] = False,
    report: Annotated[Path | None, Option(metavar="FILE", help="Write counts and all notices as JSON.")] = None,
) -> int:
    """Extract records from web pages and PDFs.

    Example: pagesight extract volume.html --schema papers -o papers.csv
    """
    from pagesight.api.analysis import Analysis
    from pagesight.api.consulting import Consulting
    from pagesight.api.patterns import choose_patterns
    from pagesight.cli.extract import Demands, Destination, run_extract
    from pagesight.cli.jobs import Job

    _check_rendering(pages, timeout)
    _protect([schema, classifier, labels], output, report, save_pattern)
    consulting = Consulting(classifier, ner, link, spotlight, labels)
    chosen = _schema(schema, fields)
    patterns = choose_patterns(chosen, pattern, on_drift, save_pattern)
    analysis = Analysis(chosen, not no_metadata, site, consulting=consulting, patterns=patterns)
    job = Job(analysis, evidence, pages, online, timeout)
    destination = Destination(None if output == Path("-") else output, format, report, save_pattern)
    return run_extract(sources, job, destination, Demands(min_records, strict), jobs)


@app.command()
def explain(
    source: Annotated[str, Argument(metavar="SOURCE", help="A URL, a file, or - for standard input.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The .html page or .png picture to write.")],
    schema: SchemaOption = None,
    fields: Fields = None,
    no_metadata: NoMetadata = False,
    pattern: PatternOption = None,
    classifier: ClassifierOption = None,
    ner: Ner = None,
    pages: Pages = None,
    online: Online = False,
    timeout: Timeout = 30,
) -> int:
    """Draw the records over their page, with the patterns that won and lost.

    Example: pagesight explain volume.html --schema papers -o why.html
    """
    from pagesight.api.analysis import Analysis
    from pagesight.api.consulting import Consulting
    from pagesight.api.patterns import choose_patterns
    from pagesight.cli.explain import run_explain

    _check_rendering(pages, timeout)
    _protect([schema, classifier, pattern], output)
    chosen = _schema(schema, fields)
    patterns = choose_patterns(chosen, pattern, "relearn")
    analysis = Analysis(chosen, not no_metadata, consulting=Consulting(classifier, ner), patterns=patterns)
    return run_explain(source, analysis, output, pages=pages, online=online, timeout=timeout)


@app.command()
def train(
    sources: Sources,
    records: Annotated[Path, Option(metavar="FILE", help="All their right records, as JSON lines with `_source`.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The classifier to write, as JSON.")],
    schema: SchemaOption = None,
    fields: Fields = None,
    pages: Pages = None,
    online: Online = False,
    timeout: Timeout = 30,
) -> int:
    """Learn how the fields look from a few documents and their right records.

    Example: pagesight train articles/ --schema news --records right.jsonl -o news.json
    """
    from pagesight.cli.train import run_train

    _check_rendering(pages, timeout)
    _protect([schema], output)
    return run_train(sources, records, _schema(schema, fields), output, pages=pages, online=online, timeout=timeout)


evaluate = typer.Typer(help="Score results against your own right answers.")
app.add_typer(evaluate, name="evaluate")


@evaluate.command("records")
def evaluate_records(
    gold: Annotated[Path, Option(metavar="FILE", help="The right records, as JSON lines, JSON or CSV.")],
    sources: Annotated[list[str] | None, Argument(metavar="[SOURCE]...", help="The documents to extract from.")] = None,
    schema: SchemaOption = None,
    fields: Fields = None,
    found: Annotated[Path | None, Option(metavar="FILE", help="Score these records, in place of sources.")] = None,
    format: Annotated[Literal["table", "json"], Option("--format", "-f", help="json has all differences.")] = "table",
    min_f: Annotated[float, Option(metavar="F", min=0, max=1, help="Exit with 3 if a field's F is lower.")] = 0,
    site: Annotated[bool, Option("--site", help="The sources share a template: analyse them together.")] = False,
    no_metadata: NoMetadata = False,
    classifier: ClassifierOption = None,
    pages: Pages = None,
    online: Online = False,
    timeout: Timeout = 30,
    jobs: Annotated[int, Option("--jobs", "-j", metavar="N", min=1, help="Work on N sources at once.")] = 1,
) -> int:
    """Give precision, recall and F for each field, and the differences.

    Example: pagesight evaluate records volume.html --schema papers --gold right.csv
    """
    from pagesight.api.analysis import Analysis
    from pagesight.api.consulting import Consulting
    from pagesight.cli.evaluate import Judging, run_evaluate
    from pagesight.cli.jobs import Job

    _check_rendering(pages, timeout)
    analysis = Analysis(_schema(schema, fields), not no_metadata, site, consulting=Consulting(classifier))
    job = Job(analysis, False, pages, online, timeout)
    return run_evaluate(sources or [], job, Judging(gold, found, format, min_f), jobs)


@app.command()
def schemas(
    name: Annotated[str | None, Argument(metavar="NAME", help="Print this schema's file, to copy and change.")] = None,
) -> None:
    """List the built-in schemas, or print one.

    Example: pagesight schemas papers > mine.yaml
    """
    from pagesight.cli.listings import list_schemas
    from pagesight.schema import builtin_text

    if name is None:
        list_schemas()
    else:
        print(builtin_text(name), end="")


@app.command()
def render(
    sources: Sources,
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .pagesight, .png, .json or .html file. For several sources, put {name} in it, or give a folder.",
        ),
    ] = None,
    screenshot: Annotated[bool, Option("--screenshot", help="Keep a screenshot in a .pagesight file.")] = False,
    pages: Pages = None,
    online: Online = False,
    timeout: Timeout = 30,
) -> int:
    """Save pages as they were rendered, to analyse later with no browser.

    Example: pagesight render volume.html -o volume.pagesight
    """
    from pagesight.cli.render import run_render

    _check_rendering(pages, timeout)
    output = None if output == "-" else output
    return run_render(sources, output, screenshot=screenshot, pages=pages, online=online, timeout=timeout)


@app.command()
def doctor() -> int:
    """Check the set-up, and say how to fix what is missing.

    Example: pagesight doctor
    """
    from pagesight.cli.listings import list_checks

    return list_checks()


def _schema(schema: str | None, fields: str | None) -> Schema:
    from pagesight.api.arguments import choose_schema

    if schema is None and fields is None:
        raise UsageError('say what to extract, with --schema NAME|FILE (see `pagesight schemas`) or --fields "a:type"')
    if schema is not None and fields is not None:
        raise UsageError("give either --schema or --fields, not both")
    return choose_schema(schema, fields)


def _protect(settings: list[str | Path | None], *outputs: Path | None) -> None:
    """No output may replace a file that an option names. A schema's name may end in `#Class`."""
    from pagesight.cli.sources import refuse_overwriting

    names = [name for setting in settings if setting for name in (str(setting), str(setting).rpartition("#")[0])]
    refuse_overwriting(outputs, filter(os.path.isfile, names))


def _check_rendering(pages: str | None, timeout: float) -> None:
    """A faulty option is one usage error, not a failure of every source."""
    from pagesight.api.arguments import page_numbers, seconds

    page_numbers(pages)
    seconds(timeout)
