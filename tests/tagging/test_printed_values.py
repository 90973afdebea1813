"""Values as sites print them: what the tagger finds in a text, read as the field's column would be."""

import pytest

from pagesight.schema import parse_fields, read_column, tagger_for


def readings(kind, *texts, language=""):
    schema = parse_fields(f"value:{kind}")
    (field,) = schema.fields
    tag = tagger_for(field, schema, language)
    found = [text[start:end] for text in texts for start, end, support in tag(text) if support > 0.1]
    return read_column(field, schema, found, language).readings


def values(kind, *texts, **hints):
    return " ".join(str(reading.value) for reading in readings(kind, *texts, **hints))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("€12.50 – in stock", "12.50"),
        ("€12.50– in stock", "12.50"),
        ("€12.50 –", "12.50"),
        ("12.50 –", "12.50"),
        ("$5 - $9", "5 9"),
        ("$5 -", "5"),
        ("19,90 € -", "19.90"),
        ("12,- €", "12"),
        ("12,- -", "12"),
    ],
)
def test_a_dash_after_a_price_is_no_minus(text, expected):
    assert values("money", text) == expected


def test_a_statement_keeps_its_minus():
    assert values("money", "45.00-", "120.00", "$7.10-", "3.00 -") == "-45.00 120.00 -7.10 -3.00"
    assert values("money", "45,00 € -", "120,00 € +") == "-45.00 120.00"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$12\t99", "12.99"),
        ("$1,299 05", "1299.05"),
        ("$ 12 . 99", "12.99"),
        ("$12. 99", "12.99"),
        ("now $12 .99 each", "12.99"),
        ("12 ,99 €", "12.99"),
        ("12, 99 €", "12.99"),
        ("12 99 €", "12.99"),
        ("$12 20 sold", "12 20"),
        ("It costs $12. 50 people came.", "12 50"),
        ("99¢", "0.99"),
        ("75p", "0.75"),
        ("1080p", ""),
        ("45 k€", "45000"),
        ("Rp 1,5 jt", "1500000.0"),
        ("52,050MSRP", "52050"),
    ],
)
def test_money(text, expected):
    assert values("money", text) == expected


@pytest.mark.parametrize(
    ("text", "language", "code"),
    [
        ("¥5", "zh-TW", "CNY"),
        ("￥5", "zh-Hans", "CNY"),
        ("¥5", "ja", "JPY"),
        ("99¢", "en-CA", "CAD"),
        ("75p", "", "GBP"),
        ("5 $ CA", "", "CAD"),
        ("50 ر.س", "", "SAR"),
        ("500р", "", "RUB"),
    ],
)
def test_currencies(text, language, code):
    assert [reading.parts["currency"] for reading in readings("money", text, language=language)] == [code]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("June 9 , 2021", "2021-06-09"),
        ("9 June , 2021", "2021-06-09"),
        ("May\xa0 9,\xa02018", "2018-05-09"),
        ("Jul 4 '25", "2025-07-04"),
        ("Jul 4, ’25 at 12:30", "2025-07-04"),
        ("Jul 4, 25", "2025-07-04"),
        ("Jul 4, 25 people", "--07-04"),
        ("Jul '25", "2025-07"),
        ("4 th July 2025", "2025-07-04"),
        ("July 4 th, 2025", "2025-07-04"),
        ("Tues., Sept. 9", "--09-09"),
        ("4 Mrz. 2025", "2025-03-04"),
        ("24 / 07 / 2025", "2025-07-24"),
        ("3 . 7 .", "--07-03"),
        ("10.07.", "--07-10"),
        ("Fr, 10.07", "--07-10"),
        ("07-24 12:30", "--07-24"),
        ("4.-6.7.2025", "2025-07-04"),
        ("令和7年7月4日", "2025-07-04"),
        ("114年7月4日", "2025-07-04"),
    ],
)
def test_dates(text, expected):
    assert values("date", text) == expected


def test_a_weekday_vouches_for_a_short_date():
    schema = parse_fields("day:date")
    (alone,), (after_weekday,) = map(tagger_for(schema.fields[0], schema), ("12/5", "Sat 12/5"))
    assert (after_weekday[:2], alone.support < 0.5 < after_weekday.support) == ((0, 8), True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("007", "7.0"),
        ("1.2k", "1200.0"),
        ("45k miles", "45000.0"),
        ("2,3 k vues", "2300.0"),
        ("1,2 mil", "1200.0"),
        ("(123)", "123.0"),
        ("12comments", "12.0"),
        ("3BR 2.5BA", "3.0 2.5"),
        ("4 beds2.5 baths1,972 sq ft", "4.0 2.5 1972.0"),
        ("x2", "2.0"),
        ("2x", "2.0"),
        ("mp3", ""),
        ("12ABC", ""),
    ],
)
def test_numbers(text, expected):
    assert values("number", text) == expected


@pytest.mark.parametrize(("text", "expected"), [("030 123456-0", "030 123456-0"), ("電話03-1234-5678", "03-1234-5678")])
def test_phones(text, expected):
    assert values("phone", text) == expected


@pytest.mark.parametrize("kind", ["title", "text", "heading", "paragraph"])
@pytest.mark.parametrize("text", ["A Short History of ...", "A Short History of...", "A Short History of …"])
def test_a_cut_text_keeps_its_ellipsis(kind, text):
    assert values(kind, text) == text
