"""Timetables in their usual arrangements, and the poster at a stop."""

import pytest
from layouts.builders import SCHEMAS, each, read, site, table
from reportlab.pdfgen.canvas import Canvas

STOPS = [
    *("Central Station", "Market Square", "St. Mary's Hospital", "Zorvik"),
    *("Northfield, Mill Road", "Lindenstraße", "Airport Terminal 2"),
]
MINUTES_FROM_START = [0, 4, 9, 17, 22, 31, 38]
STARTS = [5 * 60 + 48, 7 * 60 + 5, 9 * 60 + 35, 12 * 60, 16 * 60 + 41, 22 * 60 + 15]
LATER_STARTS = [6 * 60 + 30, 10 * 60 + 10, 18 * 60 + 55]
INTRO = "Valid from 15.12.2024 to 13.12.2025. A single ticket costs £2.40. Information: 0800 123 456."
RULED = "td, th { border: 1px solid #999 }"


def schedule(starts=STARTS, stops=STOPS):
    """Each stop with its times, in minutes from midnight."""
    return [
        (stop, [start + offset for start in starts]) for stop, offset in zip(stops, MINUTES_FROM_START, strict=True)
    ]


def clock(times, spelling="{}:{:02}", gap="|"):
    return [gap if time is None else spelling.format(*divmod(time, 60)) for time in times]


def by_rows(rows, spelling="{}:{:02}", gap="|"):
    trips = range(101, 101 + 2 * len(rows[0][1]), 2)
    return table(["Trip", *trips], [[stop, *clock(times, spelling, gap)] for stop, times in rows])


def page(content, css=""):
    return site("Line 42: Central Station – Airport", f"<h3>Monday to Friday</h3>{content}", css, INTRO, side_bar=None)


def expected(rows):
    return sorted((stop, *divmod(time, 60)) for stop, times in rows for time in times if time is not None)


def departures(source):
    """Sorted, since a grid of times can be read by rows or by columns."""
    return sorted((row["stop"], row["hour"], row["minute"]) for row in read(source, "timetables"))


@pytest.mark.parametrize("spelling", ["{}:{:02}", "{}.{:02}", "{:02}{:02}", "{:02}:{:02}"])
def test_stops_in_rows(publish, spelling):
    assert departures(publish(page(by_rows(schedule(), spelling)))) == expected(schedule())


def test_times_come_in_reading_order(render_html):
    rows = read(render_html(page(by_rows(schedule()))), "timetables")
    assert [(row["stop"], row["hour"] * 60 + row["minute"]) for row in rows] == [
        (stop, time) for stop, times in schedule() for time in times
    ]


def test_a_side_bar_has_no_departures(publish):
    assert departures(publish(site("Line 42", by_rows(schedule()), RULED, INTRO))) == expected(schedule())


def test_twelve_hour_clock(publish):
    rows = [
        [stop, *(f"{(time // 60 - 1) % 12 + 1}:{time % 60:02} {'am' if time < 720 else 'pm'}" for time in times)]
        for stop, times in schedule()
    ]
    assert departures(publish(page(table([], rows)))) == expected(schedule())


@pytest.mark.parametrize("gap", ["|", "–", "…", ""])
def test_trips_that_skip_stops(print_pdf, gap):
    rows = schedule()
    for stop, trip in [(0, 0), (1, 0), (2, 2), (3, 2), (3, 3), (5, 5), (6, 5)]:
        rows[stop][1][trip] = None
    assert departures(print_pdf(page(by_rows(rows, gap=gap)))) == expected(rows)


@pytest.mark.parametrize(
    "css",
    [
        "th { white-space: nowrap }",
        "th { width: 70px; vertical-align: bottom } td, th { text-align: center }",
        "th span { writing-mode: vertical-rl; rotate: 180deg; white-space: nowrap } th { vertical-align: bottom }",
    ],
    ids=["level", "wrapped", "rotated"],
)
def test_stops_as_column_heads(publish, css):
    trips = zip(*(clock(times) for _, times in schedule()), strict=True)
    content = table([f"<span>{stop}</span>" for stop in STOPS], trips)
    assert departures(publish(page(content, RULED + css))) == expected(schedule())


def test_stops_at_the_right(publish):
    content = table([], [[*clock(times), stop] for stop, times in schedule()])
    assert departures(publish(page(content))) == expected(schedule())


def test_stops_between_the_two_directions(publish):
    back = [
        (stop, [time - 2 * (times[0] - LATER_STARTS[0]) for time in times]) for stop, times in schedule(LATER_STARTS)
    ]
    rows = [
        [*clock(down), "↓", f"<b>{stop}</b>", "↑", *clock(up)]
        for (stop, down), (_, up) in zip(schedule(), back, strict=True)
    ]
    assert departures(publish(page(table([], rows)))) == expected(schedule() + back)


@pytest.mark.parametrize("direction", ["row", "column"])
def test_two_tables(publish, direction):
    out, back = schedule(STARTS[:3]), schedule(LATER_STARTS, STOPS[::-1])
    tables = f"<div><h4>To the airport</h4>{by_rows(out)}</div><div><h4>To the city</h4>{by_rows(back)}</div>"
    content = f'<div style="display: flex; flex-direction: {direction}; gap: 10px 50px">{tables}</div>'
    assert departures(publish(page(content))) == expected(out + back)


@pytest.mark.parametrize("mark", ["{}a", "{}<sup>S</sup>", "F {}", "{}*", "<b><i>{}</i></b>"])
def test_footnote_marks_on_times(publish, mark):
    rows = [[stop, *clock(times)] for stop, times in schedule()]
    for row in rows:
        row[2] = mark.format(row[2])
    rows[3][5] = mark.format(rows[3][5])
    legend = f"<p><small>{mark.format('')} Marked trips run on school days only.</small></p>"
    assert departures(publish(page(table([], rows) + legend))) == expected(schedule())


@pytest.mark.parametrize(("arrival", "departure"), [("arr", "dep"), ("an", "ab")])
@pytest.mark.parametrize("repeated", [True, False], ids=["stop repeated", "stop printed once"])
def test_arrival_and_departure_rows(publish, arrival, departure, repeated):
    rows = schedule()
    rows.insert(4, (STOPS[3], [time + 2 for time in rows[3][1]]))
    words = [departure, "", "", arrival, departure, "", "", arrival]
    cells = [[stop, word, *clock(times)] for (stop, times), word in zip(rows, words, strict=True)]
    if not repeated:
        cells[4][0] = ""
    assert departures(publish(page(table([], cells)))) == expected(rows)


def test_distances_and_platforms_are_not_times(publish):
    rows = [
        [f"{offset * 0.7:.1f}", stop, offset % 4 + 1, *clock(times, "{}.{:02}")]
        for (stop, times), offset in zip(schedule(), MINUTES_FROM_START, strict=True)
    ]
    content = table(["km", "Stop", "Platform", *["Bus"] * len(STARTS)], rows)
    assert departures(publish(page(content))) == expected(schedule())


def test_a_drawn_leaflet_with_leader_dots(tmp_path):
    sheets = [schedule(), schedule(LATER_STARTS, STOPS[::-1])]
    canvas = Canvas(str(tmp_path / "leaflet.pdf"), pagesize=(420, 240))
    for number, rows in enumerate(sheets, 1):
        canvas.setFont("Helvetica-Bold", 13)
        canvas.drawString(24, 210, f"42  {rows[0][0]} - {rows[-1][0]}")
        canvas.setFont("Helvetica", 8)
        canvas.drawString(24, 18, f"Printed 02.12.2024 14:30     Page {number} of 2")
        for index, (stop, times) in enumerate(rows):
            dots = int((120 - canvas.stringWidth(stop)) / canvas.stringWidth(" ."))
            canvas.drawString(24, 180 - 11 * index, stop + " ." * dots)
            for column, time in enumerate(clock(times, "{}.{:02}")):
                canvas.drawRightString(175 + 26 * column, 180 - 11 * index, time)
        canvas.showPage()
    canvas.save()
    assert departures(tmp_path / "leaflet.pdf") == expected(sheets[0] + sheets[1])


POSTER = {5: [48], 6: [8, 28, 48], 7: [3, 18, 33, 48], 8: [3, 18, 38, 58], 9: [], 10: [10, 40], 11: [10, 40], 23: [5]}


@pytest.mark.parametrize("minute", ["<td>{:02}</td>", "{:02} "], ids=["a cell each", "one cell"])
def test_a_poster_needs_only_another_schema(publish, minute):
    rows = "".join(
        f"<tr><th>{hour}</th>{'' if '<td>' in minute else '<td>'}{each(minute, minutes)}</tr>"
        for hour, minutes in POSTER.items()
    )
    content = f'<table><tr><th>Hour</th><th colspan="4">Minutes</th></tr>{rows}</table>'
    css = "th { background: #dde } tr { border-bottom: 1px solid #999 } td { word-spacing: 6px }"
    html = site("Market Square", content, css, "Line 42 towards the airport. Valid from 15.12.2024.", side_bar=None)
    assert read(publish(html), SCHEMAS / "poster.yaml") == [
        {"hour": hour, "minute": minute} for hour, minutes in POSTER.items() for minute in minutes
    ]
