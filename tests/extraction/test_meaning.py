"""A field's name is compared with a page's words by spelling and through the glossary."""

import pytest

from pagesight.extraction.matching.meaning import Likeness, Meaning, concepts_in, shapes_of
from pagesight.extraction.matching.meaning.glossary import broader, glossary
from pagesight.extraction.matching.meaning.patterns import DISTINCTIVE, LOOSE
from pagesight.extraction.matching.meaning.words import words_of


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("fy2013", "FY 2013"),
        ("fy2013", "FY13"),
        ("first_quarter", "Q1"),
        ("paid_in", "Money in"),
        ("paid_in", "Haben"),
        ("list_price", "Was"),
        ("old_price", "UVP"),
        ("price", "Cena"),
        ("price", "価格"),
        ("quantity", "Qty."),
        ("area", "68 m²"),
        ("rooms", "3 Zimmer"),
        ("mileage", "km"),
        ("share", "%"),
        ("posted", "datePublished"),
        ("minutes_to_read", "5 min read"),
        ("postcode", "ZIP Code"),
        ("won", "W"),
        ("author", "by"),
        ("address", "العنوان"),
        ("deadline", "Closing date"),
        ("widgets", "Widget"),
        ("free", "Freie Stellplätze"),
        ("regular_price", "Prix habituel"),
        ("case_number", "Case #"),
        ("docket", "Appeal No."),
    ],
)
def test_a_head_says_just_what_the_name_says(name: str, head: str) -> None:
    likeness = Meaning(name).likeness(head)
    assert (likeness.covered, likeness.exact, likeness.rival) == (1, 1, 0)


@pytest.mark.parametrize(
    ("name", "own", "confusable"),
    [
        ("paid_in", "Credit", "Paid out"),
        ("paid_out", "Withdrawals", "Balance"),
        ("opening_balance", "Beginning balance", "Closing balance"),
        ("open", "Eröffnung", "Close"),
        ("starts", "Beginn", "Ende"),
        ("start_date", "Date from", "End date"),
        ("start_date", "Start", "Start time"),
        ("price", "product-price", "product-price--old"),
        ("price", "Kaufpreis", "Regular price"),
        ("price", "Prix", "Shipping cost"),
        ("sale_price", "price price--now", "price price--was"),
        ("replies", "Antworten", "Views"),
        ("posted", "Published on", "Joined"),
        ("free", "Available", "Capacity"),
        ("capacity", "Total spaces", "Free"),
        ("phone", "Tel.", "Fax"),
        ("fy2013", "2013", "FY 2014"),
        ("first_quarter", "1st Qtr", "Q2"),
        ("growth_1951_61", "1951–1961", "1961-71"),
        ("min_temp", "Low °C", "Max temp"),
        ("bedrooms", "3 bd", "2 ba"),
        ("review_count", "Bewertungen", "Rating"),
        ("home_team", "Home", "Away"),
        ("goals_for", "GF", "GA"),
        ("male_population", "Men", "Female population"),
        ("advance_price", "VVK", "Abendkasse"),
        ("cast", "Interpreti", "Regia"),
        ("username", "bigusername", "usertitle"),
    ],
)
def test_an_easily_confused_head_is_a_rival(name: str, own: str, confusable: str) -> None:
    meaning = Meaning(name)
    assert meaning.likeness(own).rival == 0
    assert meaning.likeness(own).covered > 0
    assert meaning.likeness(confusable).rival == 1


@pytest.mark.parametrize(
    ("name", "head"), [("starts", "Doors"), ("list_price", "Price"), ("date", "Posted"), ("city", "Location")]
)
def test_a_broader_or_narrower_thing_is_near(name: str, head: str) -> None:
    assert Meaning(name).likeness(head)[2:] == (0.5, 0)


def test_a_plain_price_is_the_current_one() -> None:
    assert Meaning("price").likeness("Sale price")[2:] == (1, 0)


@pytest.mark.parametrize(
    ("name", "head"), [("gross_domestic_product", "GDP"), ("superintendent", "Supt."), ("inspector", "Inspection")]
)
def test_initials_abbreviations_and_stems_count_for_most_of_a_word(name: str, head: str) -> None:
    assert 0.5 < Meaning(name).likeness(head).covered < 1


def test_another_known_thing_is_half_a_rival_and_an_unknown_word_is_nothing() -> None:
    assert Meaning("country").likeness("Count") == Likeness(0, 0, 0, 0.5)
    assert Meaning("country").likeness("Zorble") == Likeness(0, 0, 0, 0)


@pytest.mark.parametrize(
    ("name", "concepts"),
    [
        ("ticket_price", {"price"}),
        ("author_name", {"author"}),
        ("price_of_book", {"price"}),
        ("number_of_replies", {"replies"}),
        ("lift_or_trail", {"lift", "trail"}),
        ("was", {"former_price"}),
        ("zorble", set()),
    ],
)
def test_a_name_stands_for_its_main_word(name: str, concepts: set[str]) -> None:
    assert Meaning(name).concepts == concepts


def test_labels_speak_for_a_field_and_not_labels_against_it() -> None:
    meaning = Meaning("x", labels=["Member price"], not_labels=["Price"])
    assert meaning.likeness("Member price") == Likeness(1, 1, 1, 0)
    assert meaning.likeness("Price:").rival == 1


@pytest.mark.parametrize(
    ("text", "concepts"),
    [
        ("Regular price", {"former_price"}),
        ("Old town", {"city"}),
        ("€/kg", {"money", "unit_price"}),
        ("Add to cart", {"action"}),
        ("Sponsored", {"advertisement"}),
        ("You may also like", {"related"}),
        ("この商品の送料", {"product", "shipping"}),
        ("Eintrittspreis", {"fee", "price"}),
        ("—", {"missing"}),
        ("N/A", {"missing"}),
        ("", set()),
    ],
)
def test_the_things_that_words_name(text: str, concepts: set[str]) -> None:
    assert concepts_in(text) == concepts


@pytest.mark.parametrize(
    ("name", "value", "other"),
    [
        ("address", "12 Mill Lane, Ely", "Mill Lane Bakery"),
        ("postcode", "CB7 4DL", "Ely"),
        ("status", "In progress", "Mill Lane"),
        ("availability", "Only 3 left", "£3.00"),
        ("sex", "F", "F. Smith"),
        ("file_name", "notes-2.tar.gz", "2.1 MB"),
        ("file_size", "2.1 MB", "2.1"),
        ("reference", "AB-2024/17", "Roof repairs"),
        ("rating", "4.5", "128"),
        ("rooms", "3", "68"),
        ("rooms", "3 Zi.", "3 m²"),
        ("mileage", "120,500 km", "150 hp"),
        ("version", "v2.10.1", "12.03.2024"),
        ("job_title", "Senior Data Engineer", "Leeds"),
        ("duration", "1h 30m", "Monday"),
        ("case_name", "Roe v. Acme Ltd", "Acme Ltd"),
        ("date", "12 января 2024 г.", "3 Marketing"),
        ("date", "5 października 2024", "3 set"),
        ("date", "2024년 3월 5일", "2024"),
        ("free", "12 of 300 free", "Mill Lane"),
        ("job_title", "Managing Partner", "Leeds"),
    ],
)
def test_a_value_fits_the_usual_shape(name: str, value: str, other: str) -> None:
    meaning = Meaning(name)
    assert meaning.has_shape
    assert meaning.fits(value) > 0.5
    assert meaning.fits(other) == 0


@pytest.mark.parametrize(
    ("value", "shapes"),
    [("12.5%", {"percentage"}), ("Tuesday", {"weekday"}), ("3 May 2024", {"date", "month"}), ("17", set())],
)
def test_only_distinctive_shapes_are_reported(value: str, shapes: set[str]) -> None:
    assert shapes_of(value) == shapes


@pytest.mark.parametrize("text", ["", " ", "/", "²", "٣", "1" * 5000, "a " * 5000, "1,2.3,4", "\ud800"])
def test_odd_text_gives_numbers_in_range(text: str) -> None:
    for meaning in (Meaning("rooms_2"), Meaning(text, [text], [text])):
        assert all(0 <= number <= 1 for number in (*meaning.likeness(text), meaning.fits(text)))


def test_the_glossary_refers_only_to_things_and_shapes_that_exist() -> None:
    things = glossary().things
    for concept, thing in things.items():
        assert {*thing.kind_of, *thing.near, *thing.rivals} <= things.keys(), concept
        assert set(thing.shapes) <= DISTINCTIVE.keys() | LOOSE.keys(), concept
        assert concept not in broader(concept)


def test_every_phrase_of_the_glossary_can_be_found() -> None:
    phrases = [*glossary().names, *glossary().hints, *glossary().values]
    assert [phrase for phrase in phrases if not phrase or "".join(words_of(phrase)) != phrase] == []


def test_a_rarer_sense_of_a_name_sets_no_expectation_of_shape() -> None:
    title = Meaning("title")
    assert not title.has_shape
    assert title.fits("Senior Engineer") == 1


def test_a_slash_names_nothing_but_plus_or_minus_does() -> None:
    assert concepts_in("Date/Time") == {"date", "time"}
    assert concepts_in("+/-") >= {"change"}
