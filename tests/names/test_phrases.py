import pytest

from pagesight.tagging.names import tag_organizations, tag_places
from pagesight.tagging.phrases import tag_heading, tag_paragraph, tag_text, tag_title

PROSE = "We read many pages every day. Most of them are long. Few of them are worth the trouble that they cause."


def phrase(tagger, text):
    (span,) = tagger(text)
    return text[span.start : span.end]


def support(tagger, text):
    return max((span.support for span in tagger(text)), default=0.0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  • Green tea, ", "Green tea"),
        ("- Green tea –", "Green tea"),
        ("| Green tea:", "Green tea"),
        ("“Green tea,”", "Green tea"),
        ("„Grüner Tee“.", "Grüner Tee"),
        ("\ufffc Green tea \ue001 🍵", "Green tea"),
        ("Green tea *", "Green tea"),
        ("Green tea # †", "Green tea"),
        ("Green tea . . . . .", "Green tea"),
    ],
)
def test_decoration_is_trimmed(text, expected):
    assert phrase(tag_text, text) == expected


@pytest.mark.parametrize(
    "text",
    ["-Zentrum", "Tea (green)", "Why tea?", "C++", "C#", "A*", "Hamburger Str.", '"Tea" or "coffee"', ".NET", "007"],
)
def test_what_belongs_to_the_phrase_stays(text):
    assert phrase(tag_text, text) == text


@pytest.mark.parametrize("tagger", [tag_text, tag_title, tag_heading, tag_paragraph, tag_places, tag_organizations])
@pytest.mark.parametrize("text", ["", "  ", " | ", "•", "\ufffc", "."])
def test_decoration_alone_is_no_value(tagger, text):
    assert tagger(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3. Reading Pages.", "Reading Pages"),
        ("[12] “Reading Pages.”", "Reading Pages"),
        (". Reading Pages", "Reading Pages"),
        ("3D Pages", "3D Pages"),
        ("10 Years of Pages", "10 Years of Pages"),
        ("2.5 Million Pages", "2.5 Million Pages"),
        ("Pages in the U.S.", "Pages in the U.S."),
        ("Pages on the Web 2.0.", "Pages on the Web 2.0"),
        ("To be continued...", "To be continued..."),
    ],
)
def test_a_title_loses_its_number_and_full_stop(text, expected):
    assert phrase(tag_title, text) == expected


def test_a_heading_loses_only_a_plain_number():
    assert phrase(tag_heading, "2. Short Papers:") == "Short Papers"
    assert phrase(tag_heading, "Session 2: Pages") == "Session 2: Pages"
    assert phrase(tag_heading, "[2] Pages") == "[2] Pages"


@pytest.mark.parametrize(
    ("tagger", "text", "lowest", "highest"),
    [
        (tag_text, "tea", 0.5, 0.5),
        (tag_text, "12-4", 0.1, 0.3),
        (tag_title, "Reading Pages at Scale", 0.8, 0.9),
        (tag_title, "基于视觉的网页信息抽取", 0.8, 0.9),
        (tag_title, "gem5: a simulator for everyone", 0.8, 0.9),
        (tag_title, "Preface", 0.4, 0.5),
        (tag_title, PROSE, 0, 0.2),
        (tag_title, "https://example.org/a page", 0, 0.2),
        (tag_title, "Ada Byron, Li Wei and Omar Haddad", 0, 0.2),
        (tag_title, "Ada Byron (Northfield College), Li Wei (Acme Research Labs)", 0, 0.2),
        (tag_title, "pp. 101-116", 0, 0.2),
        (tag_title, "and then we read the page", 0, 0.2),
        (tag_heading, "Short Papers", 0.8, 0.9),
        (tag_heading, PROSE, 0, 0.2),
        (tag_paragraph, PROSE, 0.8, 0.9),
        (tag_paragraph, "Short Papers", 0, 0.2),
        (tag_places, "Zorvik", 0.4, 0.4),
        (tag_places, "Mill Road", 0.7, 0.9),
        (tag_places, "Lindenstraße", 0.7, 0.9),
        (tag_places, "Lisbon", 0.7, 0.9),
        *((tag_places, text, 0, 0.1) for text in ("an", "ab", "Dep.", "7:05", PROSE)),
        (tag_organizations, "Zorvik", 0.4, 0.4),
        *((tag_organizations, text, 0.7, 0.9) for text in ("Zorvik GmbH", "FC Zorvik", "Università di Zorvik")),
        *((tag_organizations, text, 0, 0.1) for text in ("and so on", "1,204", PROSE)),
    ],
)
def test_support(tagger, text, lowest, highest):
    assert lowest <= support(tagger, text) <= highest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mill Road dep", "Mill Road"),
        ("Mill Road (arr.)", "Mill Road"),
        ("Hamburger Str. ab", "Hamburger Str."),
        ("Markt . . . . an", "Markt"),
        ("Markt.......ab", "Markt"),
        ("Markt..", "Markt"),
        ("Hội An", "Hội An"),
        ("Stop AB", "Stop AB"),
        ("Departure Bay", "Departure Bay"),
        ("Airport Arrival", "Airport Arrival"),
        ("Depart Oban", "Oban"),
        ("Mill Road ARR", "Mill Road"),
    ],
)
def test_a_stop_loses_its_arrival_word_and_leader(text, expected):
    assert phrase(tag_places, text) == expected
