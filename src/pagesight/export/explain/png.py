"""The explanation as one picture: the outlined page, with the reasons in a panel beside it."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageDraw

from pagesight.export.explain.findings import GROUP_COLOR, NOTICE_COLOR, RECORD_COLOR, Findings, pattern_figures
from pagesight.export.raster import corners, font, page_image, png_bytes
from pagesight.export.text import cell_text, counted, one_line
from pagesight.model import Outline, PatternSummary, Record

_PANEL_WIDTH = 460
_MARGIN = 24
_FIELD_INDENT = 96
_INK, _QUIET, _PANEL, _RULE = "#172033", "#5b677a", "#f5f7fa", "#dde2ea"


class _Paragraph(NamedTuple):
    text: str
    field: str = ""  # named in its colour, to the left of the text
    color: str = _INK
    size: int = 15
    bold: bool = False
    space_above: int = 5


def findings_png(findings: Findings) -> bytes:
    page, scale = page_image(findings.page)
    _outline(ImageDraw.Draw(page, "RGBA"), findings, scale)
    # As many runners-up as fit beside the page, and at least one.
    for runners_up in range(max(1, len(findings.extraction.runners_up)), 0, -1):
        paragraphs = list(_paragraphs(findings, runners_up))
        panel_height = _typeset(ImageDraw.Draw(Image.new("RGB", (1, 1))), findings, paragraphs, 0)
        if panel_height <= page.height:
            break
    picture = Image.new("RGB", (page.width + _PANEL_WIDTH, max(page.height, panel_height)), _PANEL)
    picture.paste(page)
    draw = ImageDraw.Draw(picture)
    draw.line((page.width, 0, page.width, picture.height), fill=_RULE)
    _typeset(draw, findings, paragraphs, page.width + _MARGIN)
    return png_bytes(picture)


def _outline(draw: ImageDraw.ImageDraw, findings: Findings, scale: float) -> None:
    records = findings.extraction.records
    for pattern in findings.extraction.chosen:
        if pattern.outline:
            _outline_group(draw, findings, pattern.outline, scale)
    for record in records:
        for rect in findings.record_outlines(record):
            draw.rectangle(corners(rect, scale), outline=f"{RECORD_COLOR}90")
    for name in findings.fields:
        color = findings.color(name)
        for part in dict.fromkeys(part for record in records for part in record.evidence.get(name, ())):
            draw.rectangle(corners(findings.place(part), scale), fill=f"{color}20", outline=color)
    for notice in findings.notices:
        for rect in findings.outlines(notice.evidence):
            draw.rectangle(corners(rect, scale), outline=NOTICE_COLOR, width=2)


def _outline_group(draw: ImageDraw.ImageDraw, findings: Findings, outline: Outline, scale: float) -> None:
    for name, cells in outline.columns:
        for rect in cells:
            draw.rectangle(corners(rect, scale), outline=f"{findings.column_color(name)}70")
    for rect in outline.entries:
        draw.rectangle(corners(rect, scale), outline=GROUP_COLOR)


def _paragraphs(findings: Findings, runners_up: int) -> Iterator[_Paragraph]:
    extraction = findings.extraction
    yield _Paragraph(counted(len(extraction.records), "record"), size=24, bold=True)
    yield _Paragraph(f"of {findings.schema.name} in {findings.page.source}", color=_QUIET)
    if extraction.records:
        yield _heading("First record")
        for name in findings.fields:
            yield _Paragraph(_value(extraction.records[0], name), name)
    for pattern in extraction.chosen:
        yield _heading("Chosen pattern")
        yield from _pattern(pattern)
    for number, pattern in enumerate(extraction.runners_up[:runners_up], 1):
        yield _heading(f"Runner-up {number} of {len(extraction.runners_up)}")
        yield from _pattern(pattern)
    if findings.notices:
        yield _heading("Notices")
        first = {notice.code: notice for notice in reversed(findings.notices)}
        for code, count in Counter(notice.code for notice in findings.notices).items():
            more = f" (and {count - 1:,} more)" if count > 1 else ""
            yield _Paragraph(f"{code}: {first[code].message}{more}", color=NOTICE_COLOR)


def _value(record: Record, field: str) -> str:
    text = textwrap.shorten(cell_text(record[field]), 200)
    return f"{text} (confidence {record.confidence_of(field):.2f})" if text else "–"


def _heading(text: str) -> _Paragraph:
    return _Paragraph(text.upper(), size=13, bold=True, space_above=24)


def _pattern(pattern: PatternSummary) -> Iterator[_Paragraph]:
    yield _Paragraph(pattern_figures(pattern), color=_QUIET, space_above=2)
    if pattern.lost_because:
        yield _Paragraph(f"Lost: {pattern.lost_because}")
    for name, how in pattern.fields:
        yield _Paragraph(how, name)


def _typeset(draw: ImageDraw.ImageDraw, findings: Findings, paragraphs: list[_Paragraph], left: int) -> int:
    """Draw the panel's text, and return the height that it needs."""
    y = _MARGIN
    for paragraph in paragraphs:
        y += paragraph.space_above
        line_height, indent = round(paragraph.size * 1.35), 0
        if paragraph.field:
            name, face = one_line(paragraph.field), font(paragraph.size, bold=True)
            draw.text((left, y), name, findings.color(paragraph.field), face)
            indent = _FIELD_INDENT
            y += line_height if face.getlength(f"{name} ") > indent else 0
        for line in _wrapped(paragraph, _PANEL_WIDTH - 2 * _MARGIN - indent):
            draw.text((left + indent, y), line, paragraph.color, font(paragraph.size, paragraph.bold))
            y += line_height
    return y + _MARGIN


def _wrapped(paragraph: _Paragraph, width: int) -> list[str]:
    face, text = font(paragraph.size, paragraph.bold), one_line(paragraph.text)
    characters = width // 5
    while characters > 1 and any(face.getlength(line) > width for line in textwrap.wrap(text, characters)):
        characters -= 1
    return textwrap.wrap(text, characters)
