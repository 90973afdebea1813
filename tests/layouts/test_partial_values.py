"""Values that an entry prints only in part, or in several boxes."""

from datetime import date, time

from pagesight.extraction import extract_page
from pagesight.schema import parse_fields

PLAYS = ["The Lighthouse Keeper", "A Winter Crossing", "Salt and Iron", "The Last Ferry Home"]


def column(page, fields, name):
    return [record[name] for record in extract_page(page, parse_fields(fields)).records]


def cards(texts, plays=PLAYS):
    return "".join(
        f"<div class=show><h3>{play}</h3><p>{text}</p></div>" for play, text in zip(plays, texts, strict=True)
    )


def test_a_date_takes_its_year_from_the_heading_of_its_month(render_html):
    html = f"<h2>December 2025</h2>{cards(['5 Dec', '19 Dec'], PLAYS[:2])}"
    html += f"<h2>January 2026</h2>{cards(['9 Jan', '2 Feb'], PLAYS[2:])}"
    dates = column(render_html(html), "play:title, date:date", "date")
    assert dates == [date(2025, 12, 5), date(2025, 12, 19), date(2026, 1, 9), "--02-02"]


def test_a_range_opens_in_the_year_of_its_end_or_the_one_before(render_html):
    runs = ["28 Dec – 10 Jan 2026", "3 Feb – 21 Feb 2026", "5 Mar – 7 Apr 2026", "1 May – 9 May 2026"]
    dates = column(render_html(cards(runs)), "play:title, starts:date", "starts")
    assert dates == [date(2025, 12, 28), date(2026, 2, 3), date(2026, 3, 5), date(2026, 5, 1)]


def test_a_list_of_typed_values_has_them_all(render_html):
    hours = [[14, 17, 20], [15, 19], [21], [13, 16, 18]]
    html = cards(" ".join(f"<a href=#>{hour}:30</a>" for hour in each) for each in hours)
    found = column(render_html(html), "film:title, showtimes:time[]", "showtimes")
    assert found == [[time(hour, 30) for hour in each] for each in hours]
