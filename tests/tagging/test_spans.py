"""What each type finds in a text, and how sure it is."""

import pytest

from pagesight.schema import load_schema, tagger_for


def spans(spec, text):
    schema = load_schema({"fields": {"value": spec, "other": "text"}})
    return [(text[start:end], support) for start, end, support in tagger_for(schema.fields[0], schema)(text)]


def found(spec, text, at_least=0.2):
    return [printed for printed, support in spans(spec, text) if support >= at_least]


def cases(**by_type):
    return [(field_type, text) for field_type, texts in by_type.items() for text in texts.split("|")]


@pytest.mark.parametrize(
    ("field_type", "text"),
    cases(
        time="7:05|7.05|7h05|7 h 05|7:05 pm|7:05p|7 p.m.|7:05:30|25:10|7.05x|7:05*|7:05¹|7.05 Uhr|午後7時5分|7-9pm",
        integer="#3|3rd|12.|45%|=3|T3|1.234|1,234pp|4552pts|-5|−5|١٢٣|1 320|1’320|No. 7|1.2M|2ème",
        number="1.320,00|1,32,000|.5|−3,5|1½|¾|1'320.50|12 %|+3|٣٫٥|１２．５|3 million",
        money="1.320,00 €|1 320,00 Kč|$1,320.00|CHF 1'320.–|₹1,32,000|(45.00)|45.00-|495,--|1199€95|-$5|$5 CAD",
        date="03/04/2025|Monday, 3rd of April 2025|3. dubna 2025|2025年4月3日|April 2025|24.12.|03-Apr-25|3–5 May 2025",
        datetime="2025-04-03T07:05:00Z|3 April 2025 at 7:05 pm|7:05, 3 April 2025|3.4.2025 um 7.05 Uhr",
        range="1-16|pp. 1–16|62--66|S. 3 - 9|xi-xiv|p. 9|12:1-12:16|pages 3 to 9",
        country="Germany|GER|DEU|ENG|Česko|日本|Côte d’Ivoire|Korea, Republic of|U.S.A.|NEW ZEALAND|Россия|Espana",
        email="a.b+c@example.org|x [at] example [dot] org",
        phone="+420 123 456 789|(555) 010-4567|030/1234567|+44 (0)20 7946 0958|01 23 45 67 89|555-010-4567 ext. 12",
        boolean="Yes|NEIN|sí|✔️|✗|нет|はい",
    ),
)
def test_a_span_covers_all_that_was_printed_for_the_value(field_type, text):
    assert found(field_type, text, 0.7) == [text]
    assert found(field_type, f"Quartz | {text} | zinc", 0.7) == [text]


@pytest.mark.parametrize(
    ("field_type", "text"),
    cases(
        time="24.12.|12.12.2021|2025-04-03|$7.05|7.05%|30:10|7:65|1,234|RB10|12|192.168.1.1",
        integer="12.5|12.00|U23|RB10|COVID-19|3D|7:05|12.12.2021|2025-04-03|3 April 2025|03-Apr-25|a1b2",
        number="1.2.3|03/04/2025|7:05:30",
        money="45%|12.12.2021|7:05|3 April 2025|10kg|A4",
        date="31/02/2025|1.2.3|3 days ago|April|$2025|7:05",
        range="2025-04-03|16-1|2019-2020|I am|1.5-2.5|COVID-19|civil-ill",
        country="ger|Germanium|GERM|XQZ",
        email="@handle|a@b|look at example.org",
        phone="2025-04-03|1234.56|12-16|192.168.10.100|978-0-00-000000-2",
        boolean="no way|nothing|Leonardo da Vinci",
    ),
)
def test_look_alikes_are_not_found_or_barely(field_type, text):
    assert found(field_type, text) == []


@pytest.mark.parametrize(
    ("field_type", "text", "expected"),
    [
        ("time", "9.56 10.00 10.06", ["9.56", "10.00", "10.06"]),
        ("time", "9.569.5810.06", ["9.56", "9.58", "10.06"]),
        ("time", "10:00-12:00", ["10:00", "12:00"]),
        ("time", "0700-0900", ["0700", "0900"]),
        ("integer", "Rovers 2–1 United", ["2", "1"]),
        ("integer", "Rovers 2:1 United", ["2", "1"]),
        ("integer", "第3位", ["3"]),
        ("number", "4.5/5", ["4.5", "5"]),
        ("money", "$10-$20", ["$10", "$20"]),
        ("money", "5 € 6 €", ["5 €", "6 €"]),
        ("money", "2 $5.00", ["2", "$5.00"]),
        ("money", "Shirt - $5", ["$5"]),
        ("money", "03.04.2025 1 320,00", ["1 320,00"]),
        ("date", "from 3 April 2025 to 4 May 2025", ["3 April 2025", "4 May 2025"]),
        ("date", "\u200f3\u200f/4\u200f/2025\u200f", ["3\u200f/4\u200f/2025"]),
        ("date", "01 Apr 02 Apr Bakery", ["01 Apr", "02 Apr"]),
        ("date", "01 Apr 25 02 Apr 25 Bakery", ["01 Apr 25", "02 Apr 25"]),
        ("date", "Apr 01 Apr 02 Bakery", ["Apr 01", "Apr 02"]),
        ("datetime", "3.4.2025 10:00-12:00", ["3.4.2025 10:00"]),
        ("country", "Ana Petrov (BUL), Papua New Guinea", ["BUL", "Papua New Guinea"]),
        ("email", "Write to ana@example.org.", ["ana@example.org"]),
    ],
)
def test_values_among_others(field_type, text, expected):
    assert found(field_type, text) == expected


@pytest.mark.parametrize(
    ("spec", "from_clearest"),
    [
        ("time", ["7:05", "7.05", "0705", "7 05"]),
        ("money", ["$45", "45.00", "TOP 45", "45"]),
        ("range", ["p. 9", "1-16", "9", "16-1"]),
        ("date", ["3 April 2025", "3 April", "3 set", "2025"]),
        ("country", ["Norway", "NOR", "NO", "norway"]),
        ("country", ["VAN", "VAN DER BERG"]),
        ("country", ["Jordan", "Alex Jordan"]),
        ({"type": "number", "unit": "m²"}, ["900 sq ft", "85", "85 kg"]),
    ],
)
def test_support_falls_as_the_spelling_gets_vaguer(spec, from_clearest):
    supports = [spans(spec, text)[0][1] for text in from_clearest]
    assert supports == sorted(set(supports), reverse=True)


@pytest.mark.parametrize(
    ("spec", "text", "expected"),
    [
        ({"pattern": r"97[89][\d-]{10,14}"}, "ISBN 978-0-00-000000-2.", ["978-0-00-000000-2"]),
        ({"type": "integer", "pattern": r"U(\d+)"}, "12 in U23", ["23"]),
        ({"type": "integer", "pattern": r"(\d+) rooms|rooms: (\d+)"}, "3\xa0rooms, rooms: 4", ["3", "4"]),
        ({"type": "integer", "pattern": r"U(\d+)", "max": 20}, "U23 U19", ["19"]),
        ({"pattern": "x*"}, "abc", []),
        ({"type": "url", "pattern": r"/item/(\d+)"}, "https://example.org/item/12?a=1", ["12"]),
        ("image", "https://example.org/a.png", ["https://example.org/a.png"]),
        ({"values": ["New", "Like new"]}, "LIKE  NEW, newer, renew, new", ["LIKE  NEW", "new"]),
        ({"values": ["C", "C++", "Straße"]}, "C++ or C, STRASSE", ["C++", "C", "STRASSE"]),
        ({"values": ["精装"]}, "装帧精装本", ["精装"]),
        ({"type": "integer", "values": [1, 2]}, "1.5, 2, 12", ["2"]),
        ({"values": ["red"], "pattern": r"Colour: (\w+)"}, "red Colour: red Colour: blue", ["red"]),
        ({"type": "number", "min": 0, "max": 5}, "4.5 from 120, or -1", ["4.5"]),
        ({"type": "money", "min": 10}, "$5 $50", ["$50"]),
        ({"type": "number", "unit": "g", "max": 1000}, "2 kg or 0.5 kg", ["0.5 kg"]),
    ],
)
def test_keys_narrow_a_type(spec, text, expected):
    assert found(spec, text) == expected
