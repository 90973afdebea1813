"""`pagesight schemas` and `pagesight doctor`."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from pagesight.cli.status import Status
from pagesight.export.text import one_line
from pagesight.rendering import check_setup
from pagesight.schema import Field, builtin_schemas


def list_schemas() -> None:
    table = Table.grid(padding=(0, 2))
    for name, schema in builtin_schemas().items():
        fields = ", ".join(_short_form(field) for field in schema.fields if field.output)
        table.add_row(Text(name, style="bold"), Text(schema.description))
        table.add_row("", Text(fields, style="dim"))
    Console().print(table)


def _short_form(field: Field) -> str:
    return f"{field.name}{'[]' * field.many}{'?' * field.optional}"


def list_checks() -> Status:
    checks = check_setup()
    console = Console(soft_wrap=True)  # a remedy is a command to copy, so it must stay on one line
    for check in checks:
        verdict = ("ok     ", "green") if check.ok else ("FAILED ", "bold red")
        console.print(Text.assemble(verdict, one_line(f"{check.name}: {check.detail}")))
    return Status.OK if all(check.ok for check in checks) else Status.FAILED
