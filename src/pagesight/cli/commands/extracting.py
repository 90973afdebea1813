"""`extract` and `explain`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from pagesight.cli.commands import Commands
from pagesight.cli.extract_options import ExtractOptions
from pagesight.cli.groups import group
from pagesight.cli.options import (
    ClassifierOption,
    Fields,
    Jobs,
    Ner,
    NoMetadata,
    PatternOption,
    RecordsOption,
    SchemaOption,
    Sources,
    protect,
    schema_options,
)
from pagesight.cli.rendering_options import rendering_options

if TYPE_CHECKING:
    from pagesight.rendering import RenderOptions


def extract(sources: Sources, options: ExtractOptions = group(ExtractOptions), jobs: Jobs = 1) -> int:
    """Extract records from web pages and PDFs.

    Example: pagesight extract volume.html --schema papers -o papers.csv
    """
    from pagesight.cli.extract import run_extract

    analysis = options.analysis()
    return run_extract(sources, analysis, options.job(analysis), options.destination, options.demands, jobs)


def explain(
    source: Annotated[str, Argument(metavar="SOURCE", help="A URL, a file, a stored page, or - for standard input.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The .html page or .png picture to write.")],
    schema: SchemaOption = None,
    fields: Fields = None,
    records: RecordsOption = None,
    no_metadata: NoMetadata = False,
    pattern: PatternOption = None,
    classifier: ClassifierOption = None,
    ner: Ner = None,
    repo: Annotated[str | None, Option(metavar="DIR|URL", help="The repository that holds the page.")] = None,
    rendering: "RenderOptions" = group(rendering_options),
) -> int:
    """Draw the records over their page, with the patterns that won and lost.

    Example: pagesight explain volume.html --schema papers -o why.html
    """
    from pagesight.api.analysis import Analysis
    from pagesight.api.consulting import Consulting
    from pagesight.api.patterns import choose_patterns
    from pagesight.cli.explain import run_explain

    protect([schema, classifier, pattern], output)
    chosen = schema_options(schema, fields, records)
    patterns = choose_patterns(chosen, pattern, "relearn")
    analysis = Analysis(chosen, not no_metadata, consulting=Consulting(classifier, ner), patterns=patterns)
    return run_explain(source, analysis, output, repo, rendering)


COMMANDS: Commands = {"extract": extract, "explain": explain}
