"""The explanation as one HTML page that fetches nothing."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from importlib.resources import files

from pagesight.export.explain.findings import GROUP_COLOR, NOTICE_COLOR, RECORD_COLOR, Findings, pattern_figures
from pagesight.export.svg import escape, page_svg, rect_attributes
from pagesight.export.text import cell_text, counted
from pagesight.model import Evidence, Notice, Outline, PatternSummary, Record


def findings_html(findings: Findings) -> str:
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    # A second line of defence behind escaping: only our own script can run, and nothing can be fetched.
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    source, records = escape(findings.page.source), counted(len(findings.extraction.records), "record")
    drawn = (
        "" if findings.page.screenshot else "<figcaption>Drawn from its boxes: no screenshot was saved.</figcaption>"
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{records} in {source} · Pagesight</title>
<style>:root {{ --notice: {NOTICE_COLOR}; --record: {RECORD_COLOR}; --group: {GROUP_COLOR} }}
{style}</style>
<header>
<h1>{records} <span>of {escape(findings.schema.name)} in {source}</span></h1>
<ul id="legend">{"".join(_legend_entry(findings, name) for name in findings.fields)}</ul>
</header>
<main>
<figure id="page">{drawn}{page_svg(findings.page, "".join(_marks(findings)))}</figure>
<aside>{"".join(_sections(findings))}</aside>
</main>
<script>{script}</script>
</html>
"""


def _legend_entry(findings: Findings, name: str) -> str:
    count = f"{findings.filled(name):,} of {len(findings.extraction.records):,}"
    return f"<li>{_field_name(findings, name)} <small>{count}</small></li>"


def _field_name(findings: Findings, name: str) -> str:
    return f'<b class="field" style="--color:{findings.color(name)}">{escape(name)}</b>'


def _marks(findings: Findings) -> Iterator[str]:
    extraction = findings.extraction
    for kind, patterns in ("chosen", extraction.chosen), ("rival", extraction.runners_up):
        for number, pattern in enumerate(patterns, 1):
            if pattern.outline:
                yield from _group_marks(findings, kind, number, pattern.outline)
    yield from _record_marks(findings)
    yield from _notice_marks(findings)


def _group_marks(findings: Findings, kind: str, number: int, outline: Outline) -> Iterator[str]:
    yield f'<g class="group {kind}" data-item="{kind}{number}"><title>{escape(outline.label)}</title>'
    yield from (f'<rect class="entry" {rect_attributes(rect)}/>' for rect in outline.entries)
    for name, cells in outline.columns:
        yield f'<g color="{findings.column_color(name)}"><title>{escape(name)}</title>'
        yield from (f'<rect class="cell" {rect_attributes(rect)}/>' for rect in cells)
        yield "</g>"
    yield "</g>"


def _record_marks(findings: Findings) -> Iterator[str]:
    painted: set[Evidence] = set()
    for number, record in enumerate(findings.extraction.records, 1):
        yield f'<g class="record" data-item="r{number}">'
        yield from (f'<rect class="outline" {rect_attributes(rect)}/>' for rect in findings.record_outlines(record))
        for name in findings.fields:
            for part in record.evidence.get(name, ()):
                # A shared value is tinted once, however many records it belongs to.
                kind = "value again" if part in painted else "value"
                painted.add(part)
                yield f'<rect class="{kind}" color="{findings.color(name)}" {rect_attributes(findings.place(part))}>'
                yield f"<title>{escape(name)}: {escape(part.text)}</title></rect>"
        yield "</g>"


def _notice_marks(findings: Findings) -> Iterator[str]:
    for number, notice in enumerate(findings.notices, 1):
        if notice.evidence:
            yield f'<g class="doubt" data-item="n{number}"><title>{escape(notice.message)}</title>'
            yield from (
                f'<rect class="outline" {rect_attributes(rect)}/>' for rect in findings.outlines(notice.evidence)
            )
            yield "</g>"


def _sections(findings: Findings) -> Iterator[str]:
    extraction = findings.extraction
    yield _section("records", "Records", len(extraction.records), _table(findings), "The page gave no records.")
    chosen = _patterns(findings, "chosen", extraction.chosen)
    lost = _patterns(findings, "rival", extraction.runners_up)
    yield _section("chosen", "Chosen patterns", len(extraction.chosen), chosen, "No pattern fits this page.")
    notices = "".join(_notice(number, notice) for number, notice in enumerate(findings.notices, 1))
    yield _section("notices", "Notices", len(findings.notices), f'<ul class="scroll">{notices}</ul>', "None.")
    yield _section("runners-up", "Runners-up", len(extraction.runners_up), lost, "No other pattern came close.")


def _section(anchor: str, title: str, count: int, body: str, if_empty: str) -> str:
    content = body if count else f'<p class="quiet">{if_empty}</p>'
    return f'<section id="{anchor}"><h2>{title} <small>{count:,}</small></h2>{content}</section>'


def _table(findings: Findings) -> str:
    head = "".join(f"<th>{_field_name(findings, name)}</th>" for name in findings.fields)
    rows = "".join(_row(findings, number, record) for number, record in enumerate(findings.extraction.records, 1))
    return (
        f'<div class="scroll"><table><thead><tr><th>#</th>{head}<th><abbr title="Confidence">conf.</abbr></th></tr>'
        f"</thead><tbody>{rows}</tbody></table></div>"
    )


def _row(findings: Findings, number: int, record: Record) -> str:
    cells = "".join(_cell(record, name) for name in findings.fields)
    return f'<tr data-item="r{number}" tabindex="0"><td>{number}</td>{cells}<td>{record.confidence:.2f}</td></tr>'


def _cell(record: Record, field: str) -> str:
    text = escape(cell_text(record[field]))
    confidence = f' data-confidence="{record.confidence_of(field):.2f}"' if text else ""
    return f'<td dir="auto"{confidence}>{text}</td>'


def _patterns(findings: Findings, kind: str, patterns: Sequence[PatternSummary]) -> str:
    cards = []
    for number, pattern in enumerate(patterns, 1):
        link = f' data-item="{kind}{number}" tabindex="0"' if pattern.outline else ""
        lost = f'<p class="lost"><b>Lost:</b> {escape(pattern.lost_because)}</p>' if pattern.lost_because else ""
        fields = "".join(
            f"<dt>{_field_name(findings, name)}</dt><dd>{escape(how)}</dd>" for name, how in pattern.fields
        )
        figures = escape(pattern_figures(pattern))
        cards.append(f'<article{link}><p class="quiet">{figures}</p>{lost}<dl>{fields}</dl></article>')
    return "".join(cards)


def _notice(number: int, notice: Notice) -> str:
    text = " ".join(part.text for part in notice.evidence)
    link = f' data-item="n{number}" tabindex="0"' if notice.evidence else ""
    quote = f'<q dir="auto">{escape(text)}</q>' if text not in notice.message else ""
    return f"<li{link}><code>{escape(notice.code)}</code> {escape(notice.message)}{quote}</li>"
