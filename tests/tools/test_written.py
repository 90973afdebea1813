"""A written page whose labels it does not print would teach the matcher to guess."""

import html
import re

import pytest
from fitting.written import read_written, written_paths

from pagesight.schema import parse_fields

WORDED = ("text", "title", "heading", "paragraph", "person", "organization", "place", "country", "email", "phone")


def letters(text):
    return re.sub(r"[\W_]+", "", text).casefold()


@pytest.mark.parametrize("path", written_paths(), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_written_page_prints_its_texts_and_every_required_value_is_labelled(path):
    page = read_written(path)
    printed = letters(html.unescape(re.sub(r"<[^>]*>", "", page.html)))
    for fields, records in page.questions:
        for field in parse_fields(fields).fields:
            values = [record[field.name] for record in records]
            assert field.optional or not any(value in (None, []) for value in values), field.name
            texts = [item for value in values if value for item in (value if field.many else [value])]
            assert field.type not in WORDED or not [text for text in texts if letters(text) not in printed]
