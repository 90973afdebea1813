"""The labelled pages that the score is fitted on. Blind cases are never read."""

import base64
import json
import pickle
import re
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from importlib.machinery import SourceFileLoader
from itertools import cycle
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from pagesight.model import Page
from pagesight.model.saved import load_page
from pagesight.rendering import Renderer, RenderOptions
from pagesight.rendering.browser.chromium import Chromium
from pagesight.rendering.browser.sites import FolderSite
from pagesight.schema import Schema, load_schema, parse_fields

Row = dict[str, Any]
Origin = Literal["corpus", "printed", "headed", "written", "generated", "test"]

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
_LISTS = ("lists", "pdf-lists", "papers", "rankings", "listings")
_SINGLES = ("pdf-forms", "articles", "news", "news-site", "details")
_WIDE = b"<style>@page{size:1280px 1800px;margin:24px}</style>"
_NO_LISTS = ("papers", "rankings")  # schemas that have no records on a page of goods


@dataclass(frozen=True)
class Case:
    name: str
    site: str  # cases of one site are held out together
    origin: Origin
    saved: Path
    schema: Schema
    gold: list[Row]
    ignored: list[Row]
    is_one: bool = False  # the page is about one thing
    document: Path | None = None
    pages: tuple[int, ...] | None = None
    is_printed: bool = False
    metadata: bool = True  # whether it is read

    def page(self) -> Page:
        return load_page(self.saved.read_bytes())


@cache
def scorer() -> ModuleType:
    module = ModuleType("score")
    module.__file__ = str(SHARED / "score")
    loader = SourceFileLoader("score", module.__file__)
    sys.modules["score"] = module
    loader.exec_module(module)
    return module


def corpus_cases(work: Path) -> Iterator[Case]:
    others = cycle(_NO_LISTS)
    for family in _LISTS:
        for case in _cases_in(SHARED / "corpus" / family, work, "corpus"):
            yield case
            if family == "lists":
                yield _printed(case, work, "printed")
                types = {field.type for field in case.schema.fields}
                if "money" in types and "person" not in types:
                    yield _without_records(case, next(others))
    for case, name in zip(_cases_in(SHARED / "corpus" / "products", work, "corpus"), cycle(_NO_LISTS), strict=False):
        yield replace(case, is_one=True)
        yield _without_records(case, name)
    for case in _cases_in(SHARED / "corpus" / "pages", work, "corpus"):
        yield replace(case, is_one=True, schema=replace(case.schema, records="auto"))
    for family in _SINGLES:
        for case in _cases_in(SHARED / "corpus" / family, work, "corpus"):
            yield replace(case, is_one=True, schema=replace(case.schema, records="one"))


def generated_cases(work: Path) -> Iterator[Case]:
    for case in _cases_in(work / "generated", work / "pages", "generated"):
        yield case
        if case.document and json.loads((case.document.parent / "gold.json").read_bytes()).get("print"):
            yield _printed(case, work / "pages", "generated")


def written_cases(work: Path) -> Iterator[Case]:
    for folder in sorted((work / "written").glob("*")):
        for case in _cases_in(folder, work / "pages" / "written", "written"):
            case = replace(case, name=f"written-{case.name}")
            if case.is_one:
                case = replace(case, schema=replace(case.schema, records="auto" if folder.name == "pages" else "one"))
            if folder.name.startswith("pdf"):
                yield replace(case, is_printed=True)
            else:
                yield case
                if not case.is_one and zlib.crc32(case.site.encode()) % 2:
                    yield replace(case, name=case.name.replace("/", "-as-pdf/", 1), **_as_print(case))


def _as_print(case: Case) -> dict[str, Any]:
    return {"saved": case.saved.with_name("printed.pagesight"), "is_printed": True}


def test_cases(work: Path) -> Iterator[Case]:
    """The pages of the project's tests, with the records that those tests accepted."""
    for path in sorted((work / "tests").glob("*.pickle")):
        name, schema, gold, is_one, metadata = pickle.loads(path.read_bytes())
        yield Case(name, "tests", "test", path.with_suffix(".pagesight"), schema, gold, [], is_one, metadata=metadata)


def small_cases(work: Path) -> Iterator[Case]:
    for path in sorted((ROOT / "tests" / "layouts" / "cases").glob("*/expected.json")):
        labels, name = json.loads(path.read_bytes()), path.parent.name
        flag, argument = labels["args"]
        source = path.with_name(argument) if argument.endswith(".yaml") else argument
        schema = parse_fields(argument) if flag == "--fields" else load_schema(source)
        saved, document = work / "pages" / "small" / f"{name}.pagesight", next(path.parent.glob("page.*"))
        is_one = schema.records == "one"
        yield Case(f"small/{name}", "tests", "test", saved, schema, labels["expected"], [], is_one, document)


def _cases_in(folder: Path, work: Path, origin: Origin) -> Iterator[Case]:
    for path in sorted(folder.glob("*/gold*.json")):
        labels, site = json.loads(path.read_bytes()), path.parent.name
        if labels.get("blind"):
            continue
        schema = _schema(labels)
        schema = replace(schema, records="auto") if "builtin" in labels else schema
        pages = tuple(labels["pages"]) if "pages" in labels else None
        for name, gold in labels["documents"].items():
            saved = work / folder.name / site / f"{name}.pagesight"
            ignored = labels.get("ignore", {}).get(name, [])
            owner = _owner(folder.name, site)
            is_one = labels.get("records") == "one"
            yield Case(
                f"{folder.name}/{site}/{name}{path.stem.removeprefix('gold')}",
                owner,
                origin,
                saved,
                schema,
                gold,
                ignored,
                is_one,
                path.parent / name,
                pages,
            )


def _schema(labels: dict[str, Any]) -> Schema:
    if labels["schema"] == "open":
        return parse_fields(labels["fields"])
    own = SHARED / "corpus" / "schemas" / f"{labels['schema']}.yaml"
    return load_schema(own if own.exists() else labels["schema"])


def _owner(family: str, case: str) -> str:
    """Some families number the pages of one site."""
    return re.sub(r"(?:-vol)?-\d+$", "", case) if family in ("papers", "products") else case


def _without_records(case: Case, schema: str) -> Case:
    return replace(case, name=f"none/{schema} in {case.name}", schema=load_schema(schema), gold=[], ignored=[])


def _printed(case: Case, work: Path, origin: Origin) -> Case:
    family, rest = case.name.split("/", 1)
    name = f"{family}-as-pdf/{rest}"
    return replace(case, name=name, origin=origin, saved=work / f"{name}.pagesight", is_printed=True)


def _print(case: Case, document: Path, chromium: Chromium, scratch: Path) -> Path:
    """A real page is printed as the scorer does it. One that was written for print sets its own sheets."""
    if case.origin != "written":
        return Path(scorer().printed_to_pdf(document, scratch))
    site, options = FolderSite(document.read_bytes().replace(b"utf-8>", b"utf-8>" + _WIDE, 1), None), RenderOptions()
    with chromium.tab(site, options) as tab:
        tab.load(site, options)
        tab.channel.wait(lambda: tab.loaded)
        wishes = {"printBackground": True, "preferCSSPageSize": True, "generateTaggedPDF": False}
        (scratch / "printed.pdf").write_bytes(base64.b64decode(tab.main.send("Page.printToPDF", wishes)["data"]))
    return scratch / "printed.pdf"


def render_missing(cases: list[Case]) -> None:
    with Renderer() as renderer, closing(Chromium()) as chromium, tempfile.TemporaryDirectory() as scratch:
        for case in cases:
            if case.document and not case.saved.exists():
                source = _print(case, case.document, chromium, Path(scratch)) if case.is_printed else case.document
                case.saved.parent.mkdir(parents=True, exist_ok=True)
                renderer.render(source, RenderOptions.of(pages=case.pages, timeout=120)).save(case.saved)
