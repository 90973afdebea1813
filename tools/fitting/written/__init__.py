"""Made-up pages that were written one by one, in the manner of real sites. Their records are model-labelled.

A file has YAML, a line `---`, and a Jinja template that gets `rows`:

    fields:                    # one or more questions; `name=column` asks for a column by another name
      - "event:title, date:date, starts:time?"
      - "show=event:title, price:money?"
    rows: |                    # the first line names the columns, and ` ; ` parts the items of a list
      event | date | starts | badge
      Night Swim | 2025-03-07 | 20:00 | Sold out

A field's column has its right value, as the product writes it. A blank is null, and so is a field with no column.
The filter `on` prints a date or time by `strftime`, and `figure(2, ".", ",")` a number with its decimals and marks.
A page about one thing has `values`, a mapping of the same form as a row, and its questions ask for those. It may have
`rows` too, such as an invoice's lines, and name a built-in `schema` that these answer.
Pages in a folder whose name starts with `pdf` are read only as printed to PDF.
"""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import yaml

from pagesight.schema import Field, parse_fields

FOLDER = Path(__file__).parent
_RENAMED = re.compile(r"(\w+)=(\w+)")


class Asked(NamedTuple):
    fields: str
    records: list[dict[str, Any]]


class Written(NamedTuple):
    html: str
    questions: list[Asked]
    is_one: bool


def written_paths() -> list[Path]:
    return sorted(FOLDER.glob("*/*.html"))


def read_written(path: Path) -> Written:
    head, template = path.read_text(encoding="utf-8").split("\n---\n", 1)
    labels = yaml.load(head, yaml.BaseLoader)
    names, *lines = ([cell.strip() for cell in line.split("|")] for line in labels.get("rows", "none").splitlines())
    rows = [dict(zip(names, line, strict=True)) for line in lines]
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, autoescape=True)
    environment.filters |= {"on": _on, "figure": _figure}
    html = "<!doctype html><meta charset=utf-8>" + environment.from_string(template).render(rows=rows)
    answers = [labels["values"]] if "values" in labels else rows
    return Written(html, [_asked(fields, answers) for fields in labels["fields"]], "values" in labels)


def write_cases(folder: Path) -> None:
    """In the corpus's format, with a case for each question."""
    for path in written_paths():
        target, page = folder / path.parent.name / path.stem, read_written(path)
        target.mkdir(parents=True, exist_ok=True)
        (target / "page.html").write_text(page.html, encoding="utf-8")
        for number, (fields, records) in enumerate(page.questions):
            gold = {"schema": "open", "fields": fields, "documents": {"page.html": records}}
            gold |= {"records": "one"} if page.is_one else {}
            (target / f"gold{number or ''}.json").write_text(json.dumps(gold, ensure_ascii=False), encoding="utf-8")


def _asked(asked: str, rows: list[dict[str, str]]) -> Asked:
    columns, fields = dict(_RENAMED.findall(asked)), _RENAMED.sub(r"\1", asked)

    def values(row: dict[str, str]) -> Iterator[tuple[str, Any]]:
        for field in parse_fields(fields).fields:
            text = row[columns[field.name]] if field.name in columns else row.get(field.name, "")
            items = [_typed(field, item) for item in (text.split(" ; ") if field.many else [text]) if item]
            yield field.name, items if field.many else next(iter(items), None)

    return Asked(fields, [dict(values(row)) for row in rows])


def _typed(field: Field, text: str) -> str | float:
    return float(text) if field.type in ("integer", "number", "money") else text


def _on(text: str, form: str) -> str:
    return datetime.fromisoformat(text if "-" in text else f"2000-01-01T{text}").strftime(form) if text else ""


def _figure(text: str, decimals: int = 0, thousands: str = ",", point: str = ".") -> str:
    return f"{float(text):,.{decimals}f}".translate({ord(","): thousands, ord("."): point}) if text != "" else ""
