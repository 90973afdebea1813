"""Records in running text, where no box holds one."""

import pytest
from layout.tiny import texts

from pagesight.layout.structure.flow import find_flows

BOOKS = [
    ["The Salt Road", "by Ada Brook", "£12.99"],
    ["Winter Bees", "by Ben Carver", "£8.50"],
    ["A Map of Small Rivers", "by Cleo Dunn", "£21.00"],
    ["Night Ferry", "by Dev Ellis", "£6.75"],
    ["Glass and Tin", "by Eva Frost", "£14.20"],
    ["The Last Orchard", "by Finn Gray", "£9.99"],
]
NOTICES = [
    "Ada Brook, of 4 Mill Lane, Leeds, baker, died on 3 May 2024. Claims must reach her executors by 9 August.",
    "Ben Carver, of 17 High Street, York, retired teacher, died on 21 April 2024. Claims must be sent to his son "
    "at the same address by 30 July, after which the estate will be shared out.",
    "Cleo Dunn, of 2 Quay Road, Hull, pilot, died on 8 May 2024. Claims must reach her bank by 12 August.",
    "Dev Ellis, of 90 Park Row, Bath, joiner, died on 1 June 2024. Claims must reach his partners by 2 September.",
]
TOP = "<h1>New this month</h1><p>Our staff chose these from all that came in.</p>"
FOOT = '<p style="margin-top: 4em; font-size: 10px">Prices include tax. Ask at the desk for more.</p>'


def card(title, author, price, style="margin: 18px 0"):
    return f'<div style="{style}"><div><b>{title}</b></div><div><i>{author}</i></div><div>{price}</div></div>'


def offered(layout):
    return [texts(group) for group in find_flows(layout)]


def test_printed_cards_without_what_surrounds_them(printed):
    assert offered(printed(TOP + "".join(card(*book) for book in BOOKS) + FOOT))[0] == BOOKS


@pytest.mark.parametrize("style", ["", "border: 1px solid; padding: 8px"], ids=["bare", "framed"])
def test_printed_cards_in_a_grid_whose_last_row_is_short(printed, style):
    cards = "".join(card(*book, style) for book in BOOKS[:5])
    page = f'{TOP}<div style="display: grid; grid: auto / repeat(3, 1fr); gap: 24px">{cards}</div>{FOOT}'
    assert offered(printed(page))[0] == BOOKS[:5]


def test_a_grid_of_cards_that_is_written_across_its_rows(printed):
    lines = [
        "<tr>" + "".join(f'<td style="{style}; width: 200px">{book[part]}</td>' for book in BOOKS[start : start + 3])
        for start in (0, 3)
        for part, style in enumerate(["font-weight: bold; padding-top: 30px", "font-style: italic", ""])
    ]
    assert BOOKS in offered(printed(f"{TOP}<table>{''.join(lines)}</table>"))


def test_a_price_that_floats_is_painted_apart_from_its_card(printed):
    cards = "".join(
        f'<div style="margin: 18px 0"><span style="float: right">{price}</span><b>{title}</b><br><i>{by}</i></div>'
        for title, by, price in BOOKS
    )
    assert [sorted(entry) for entry in offered(printed(TOP + cards))[0]] == [sorted(book) for book in BOOKS]


def test_cards_go_on_over_sheets(printed):
    books = [[f"{title}, part {n}", by, f"£{n + len(by)}.50"] for n in range(1, 5) for title, by, _ in BOOKS]
    assert offered(printed(TOP + "".join(card(*book) for book in books)))[0] == books


def test_a_card_may_lack_a_line(printed):
    books = [[title, "" if title == "Night Ferry" else by, price] for title, by, price in BOOKS]
    found = offered(printed(TOP + "".join(card(*book) for book in books)))
    assert found[0] == [list(filter(None, book)) for book in books]


def test_headings_between_records_are_in_none(printed):
    cards = [card(*book) for book in BOOKS]
    page = "".join(["<h2>Travel</h2>", *cards[:3], "<h2>Fiction</h2>", *cards[3:]])
    assert offered(printed(page))[0] == BOOKS


def test_a_list_of_two(printed):
    assert BOOKS[:2] in offered(printed(TOP + "".join(card(*book) for book in BOOKS[:2]) + FOOT))


def test_a_record_to_each_paragraph(printed):
    paragraphs = "".join(f"<p>{notice}</p>" for notice in NOTICES)
    found = offered(printed(f'<h1>Notices</h1><div style="width: 360px">{paragraphs}</div>{FOOT}'))
    assert found[0] == [[notice] for notice in NOTICES]


def test_paragraphs_that_only_a_hanging_indent_parts(printed):
    paragraphs = "".join(f'<div style="padding-left: 2em; text-indent: -2em">{notice}</div>' for notice in NOTICES)
    found = offered(printed(f'<h1>Notices</h1><div style="width: 360px">{paragraphs}</div>'))
    assert NOTICES in [[" ".join(entry) for entry in group] for group in found]


def test_lines_that_only_breaks_part(laid_out):
    lines = "<br><br>".join(f"<b>{title}</b><br>{by}<br>{price}" for title, by, price in BOOKS)
    assert offered(laid_out(f"{TOP}<div>{lines}</div>{FOOT}"))[0] == BOOKS


def test_typewritten_records(laid_out):
    lines = "\n\n".join("\n".join(book) for book in BOOKS)
    assert offered(laid_out(f"{TOP}<pre>{lines}</pre>"))[0] == BOOKS


def test_paragraphs_that_are_all_siblings(shown):
    lines = "".join(f"<p>{line}</p>" for book in BOOKS for line in book)
    assert BOOKS in offered(shown(f"{TOP}<div>{lines}</div>"))


def test_boxes_that_are_placed_one_by_one(laid_out):
    boxes = "".join(
        f'<div class="{"abc"[place]}" style="position: absolute; top: {80 * number + 18 * place}px">{line}</div>'
        for number, book in enumerate(BOOKS)
        for place, line in enumerate(book)
    )
    assert offered(laid_out(boxes))[0] == BOOKS


def test_cards_with_boxes_of_their_own_are_left_to_those(shown):
    assert offered(shown("".join(card(*book) for book in BOOKS))) == []


def test_siblings_that_markup_tells_apart_are_left_to_the_boxes(shown):
    assert offered(shown("".join(f"<h3>{title}</h3><p>{by}</p><p>{price}</p>" for title, by, price in BOOKS))) == []


@pytest.mark.parametrize("page", ["<hr>", "<p>Closed today</p>"])
def test_a_page_with_next_to_nothing(shown, page):
    assert offered(shown(page)) == []


def lines(records):
    return "".join(f'<div style="{style}">{text}</div>' for record in records for style, text in record)


def test_a_list_is_offered_once(printed):
    found = offered(printed(TOP + "".join(card(*book) for book in BOOKS) + FOOT))
    assert [group for group in found if len(group) in (5, 6, 7)] == [BOOKS]


def test_the_ends_of_a_list_settle_the_cut_where_no_gap_does(printed):
    cards = [[("font-style: italic", by), ("font-weight: bold", title), ("color: red", p)] for title, by, p in BOOKS]
    assert offered(printed(TOP + lines(cards) + FOOT))[0] == [[by, title, price] for title, by, price in BOOKS]


def test_a_caption_goes_with_the_title_that_it_repeats(printed):
    cards = [
        [("color: gray", f"Cover of {title}"), ("font-weight: bold; margin-top: 12px", title), ("color: red", price)]
        for title, _, price in BOOKS
    ]
    assert offered(printed(lines(cards)))[0] == [[text for _, text in one] for one in cards]


def test_controls_over_the_list_are_not_in_its_first_entry(printed):
    controls = "<p>Sort by</p><p>Newest first</p><p>Page one</p>"
    cards = "".join(f"<p>{price}</p><h4>{title}</h4><p><i>{by}</i></p>" for title, by, price in BOOKS)
    page = f"<style>p, h4 {{margin: 0}}</style>{controls}{cards}"
    assert offered(printed(page))[0] == [[price, title, by] for title, by, price in BOOKS]


def test_records_that_no_one_look_marks(printed):
    """Each of the three lines is plain in some records."""
    books = [[f"{title} {n}", f"{by} {'IV'[n]}", f"£{n + len(title)}.50"] for n in (0, 1) for title, by, _ in BOOKS]
    styles, plain = ["color: blue", "font-style: italic", "color: red"], [3, 0, 1, 3, 2, 0, 3, 3, 1, 0, 2, 3]
    cards = [
        [("" if line == odd else styles[line], text) for line, text in enumerate(book)]
        for book, odd in zip(books, plain, strict=True)
    ]
    assert offered(printed(lines(cards)))[0] == books
