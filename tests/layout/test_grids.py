"""Each table is read four times: from its markup and from its print, with rules and without."""

import pytest
from layout.tiny import heads, rows, th, tr, trs

from pagesight.layout.structure.grids import TRAITS, find_grids

FRUIT = [["Apples", "120", "1.50"], ["Pears", "85", "2.10"], ["Plums", "240", "3.25"], ["Quinces", "16", "4.00"]]
FRUIT_HEADS = ["Fruit", "Crates", "Price"]


@pytest.fixture(params=["ruled", "unruled"])
def grids(request, laid_out):
    def grids(content, classes="", style="", origin="grid"):
        table = f'<table class="{request.param} {classes}">{content}</table>'
        found = find_grids(laid_out(f"<style>{style}</style><h2>Report</h2>{table}"))
        assert all(set(grid.traits) == set(TRAITS) for grid in found)
        return [grid for grid in found if grid.origin == origin]

    return grids


@pytest.fixture
def grid(grids):
    """The first reading."""
    return lambda *arguments, **options: grids(*arguments, **options)[0]


def test_a_wrapped_cell_stays_in_its_row(grid):
    body = [
        ["A-1", "Garden hose with a brass nozzle and a reel for the wall", "24.00"],
        ["B-2", "Rake", "9.50"],
        ["C-3", "Wheelbarrow of galvanised steel with one wheel", "61.20"],
        ["D-4", "Watering can for seedlings", "7.80"],
    ]
    found = grid(th("Code", "Article", "Price") + trs(body), style="td:nth-child(2) { width: 130px }")
    assert heads(found) == ["Code", "Article", "Price"]
    assert rows(found) == body


def test_wrapped_words_with_no_figures_to_show_the_rows(grid):
    body = [
        ["Ada Brook", "Keeps the accounts and answers letters from members", "Leeds"],
        ["Ben Carver", "Drives the van", "Newcastle upon Tyne and the coast"],
        ["Cleo Dunn", "Plans the summer fair together with the school", "York"],
        ["Dev Ellis", "Cooks", "Hull"],
    ]
    found = grid(th("Name", "Duties", "Town") + trs(body), "top left", "td { width: 130px }")
    assert heads(found) == ["Name", "Duties", "Town"]
    assert rows(found) == body


@pytest.mark.parametrize("classes", ["", "top"])
def test_a_cell_that_spans_rows_is_in_each(grid, classes):
    found = grid(
        th("Region", "Town", "Shops")
        + trs([['<td rowspan="3">North</td>', "Leeds", "12"], ["York", "7"], ["Hull", "31"]])
        + trs([['<td rowspan="2">South</td>', "Bath", "9"], ["Dover", "4"]]),
        classes,
    )
    assert heads(found) == ["Region", "Town", "Shops"]
    assert rows(found, ("own", "spanning", "repeated")) == [
        ["North", "Leeds", "12"],
        ["North", "York", "7"],
        ["North", "Hull", "31"],
        ["South", "Bath", "9"],
        ["South", "Dover", "4"],
    ]


def test_a_head_is_the_path_through_its_levels(grid):
    body = [
        ["Leeds", "410", "395", "422", "401"],
        ["York", "98", "104", "97", "110"],
        ["Hull", "130", "128", "75", "9"],
    ]
    found = grid(
        th('<th rowspan="2">Town</th>', '<th colspan="2">2023</th>', '<th colspan="2">2024</th>')
        + th("Men", "Women", "Men", "Women")
        + trs(body),
        "figures",
    )
    assert heads(found) == ["Town", "2023 > Men", "2023 > Women", "2024 > Men", "2024 > Women"]
    assert rows(found) == body


def test_heads_on_three_levels_of_uneven_reach(grid):
    body = [["Leeds", "41", "39", "42", "80"], ["York", "98", "10", "97", "11"], ["Hull", "13", "12", "75", "19"]]
    found = grid(
        th('<th rowspan="3">Town</th>', '<th colspan="3">Freight</th>', '<th rowspan="3">Staff</th>')
        + th('<th colspan="2">Rail</th>', '<th rowspan="2">Road</th>')
        + th("Inward", "Outward")
        + trs(body),
        "figures",
    )
    assert heads(found) == ["Town", "Freight > Rail > Inward", "Freight > Rail > Outward", "Freight > Road", "Staff"]
    assert rows(found) == body


def test_section_rows_are_no_entries(grid):
    first, second = (tr(f'<td colspan="3"><b>{name}</b></td>') for name in ("From the orchard", "From abroad"))
    found = grid(th(*FRUIT_HEADS) + first + trs(FRUIT[:2]) + second + trs(FRUIT[2:]), "figures left")
    assert heads(found) == FRUIT_HEADS
    assert rows(found) == FRUIT


def test_a_blank_label_repeats_the_one_above_and_a_blank_amount_does_not(grid):
    body = [
        ["3 May", "Rent", "650.00", ""],
        ["", "Wages", "", "1,900.00"],
        ["", "Grocer", "42.10", ""],
        ["7 May", "Refund", "", "18.00"],
        ["", "Chemist", "6.45", ""],
    ]
    found = grid(th("Date", "Details", "Paid out", "Paid in") + trs(body), "figures")
    assert heads(found) == ["Date", "Details", "Paid out", "Paid in"]
    assert rows(found) == body
    assert rows(found, ["repeated"]) == [[date, "", "", ""] for date in ("", "3 May", "3 May", "", "7 May")]


def test_indented_rows_share_a_lane(grid):
    body = [["Europe", "740"], ["France", "68"], ["Paris", "2"], ["Spain", "48"], ["Asia", "4,700"], ["Laos", "8"]]
    content = "".join(
        tr(f'<td style="padding-left: {12 + 24 * depth}px">{name}</td>', people)
        for (name, people), depth in zip(body, [0, 1, 2, 1, 0, 1], strict=True)
    )
    found = grid(th("Place", "People") + content, "figures left")
    assert heads(found) == ["Place", "People"]
    assert rows(found) == body


def test_totals_are_known_by_their_words_or_their_sums(grid):
    body = [
        ["Total Care shampoo", "2", "9.00"],
        ["Soap", "5", "6.50"],
        ["Subtotal", "", "15.50"],
        ["Comb", "1", "2.25"],
        ["Towel", "3", "21.00"],
        ["", "11", "38.75"],
    ]
    found = grid(th("Article", "Quantity", "Amount") + trs(body), "figures")
    assert rows(found) == body
    assert [entry.is_total for entry in found.entries] == [False, False, True, False, False, True]


@pytest.mark.parametrize("part", ["thead", "tbody"], ids=["head on each", "head on the first"])
def test_a_table_goes_on_over_sheets(grid, part):
    body = [[f"{FRUIT[n % 4][0]} lot {n}", str(n * 37 % 500), f"{n * 13 % 90}.50"] for n in range(1, 61)]
    found = grid(f"<{part}>{th(*FRUIT_HEADS)}</{part}>{trs(body)}", "figures")
    assert heads(found) == FRUIT_HEADS
    assert rows(found) == body


def test_one_record_to_a_column(grid):
    body = [["Price", "$5", "$12", "$40"], ["Seats", "1", "5", "50"], ["Support", "None", "Email", "Phone"]]
    found = grid(th("Plan", "Basic", "Team", "Firm") + trs(body), origin="transposed")
    assert heads(found) == ["Plan", "Price", "Seats", "Support"]
    assert rows(found) == [["Basic", "$5", "1", "None"], ["Team", "$12", "5", "Email"], ["Firm", "$40", "50", "Phone"]]


def test_sixty_columns(grid):
    names = ["Country", *map(str, range(1961, 2020))]
    body = [[land, *(f"{n * len(land) * 7 % 97}.{n % 10}" for n in range(59))] for land in ("Peru", "Chile", "Norway")]
    found = grid(th(*names) + trs(body), "figures", "@page { size: 3800px 300px }")
    assert heads(found) == names
    assert rows(found) == body


def test_a_record_over_two_rows(grid):
    notes = ["Picked by hand in Kent", "Kept cool since the autumn", "Sold by the crate only", "Few are left"]
    content = "".join(
        tr(*row) + tr(f'<td colspan="3"><small>{note}</small></td>') for row, note in zip(FRUIT, notes, strict=True)
    )
    found = grid(th(*FRUIT_HEADS) + content, "figures left", "td { min-width: 100px }")
    assert heads(found) == FRUIT_HEADS
    assert rows(found) == [[f"{name} {note}", *rest] for (name, *rest), note in zip(FRUIT, notes, strict=True)]


@pytest.mark.parametrize("count", [1, 2])
def test_a_table_of_one_or_two(grid, count):
    found = grid(th(*FRUIT_HEADS) + trs(FRUIT[:count]))
    assert heads(found) == FRUIT_HEADS
    assert rows(found) == FRUIT[:count]


def test_a_table_with_no_heads_keeps_its_first_row(grid):
    found = grid(trs(FRUIT))
    assert heads(found) == ["", "", ""]
    assert rows(found) == FRUIT


def test_typewritten_columns(laid_out):
    lines = [f"{name:<12}{crates:>8}{price:>9}" for name, crates, price in [FRUIT_HEADS, *FRUIT]]
    lines.insert(1, "-" * 29)
    found = find_grids(laid_out("<p>In stock today</p><pre>" + "\n".join(lines) + "</pre>"))[0]
    assert heads(found) == FRUIT_HEADS
    assert rows(found) == FRUIT


@pytest.mark.parametrize("by_columns", [False, True], ids=["row by row", "column by column"])
def test_boxes_that_are_placed_one_by_one(laid_out, by_columns):
    cells = [(x, y, cell) for y, row in enumerate([FRUIT_HEADS, *FRUIT]) for x, cell in enumerate(row)]
    boxes = [
        f'<div style="position: absolute; left: {120 * x}px; top: {24 * y}px">{cell}</div>'
        for x, y, cell in (sorted(cells) if by_columns else cells)
    ]
    found = find_grids(laid_out("".join(boxes)))[0]
    assert heads(found) == FRUIT_HEADS
    assert rows(found) == FRUIT


def test_a_css_grid_has_heads(shown):
    cells = [f"<b>{name}</b>" for name in FRUIT_HEADS] + [f"<span>{cell}</span>" for row in FRUIT for cell in row]
    found = find_grids(shown(f'<div style="display: grid; grid: auto / repeat(3, 9em)">{"".join(cells)}</div>'))[0]
    assert heads(found) == FRUIT_HEADS
    assert rows(found) == FRUIT


def test_roles_declare_a_table(shown):
    lines = [[f'<p role="columnheader">{name}</p>' for name in FRUIT_HEADS]]
    lines += [[f'<p role="cell">{cell}</p>' for cell in row] for row in FRUIT]
    content = "".join(f'<div role="row">{"".join(line)}</div>' for line in lines)
    found = find_grids(shown(f'<div role="table">{content}</div>'))[0]
    assert heads(found) == FRUIT_HEADS
    assert rows(found) == FRUIT


def test_prose_has_no_grid(laid_out):
    paragraph = "<p>The harvest of 2024 was late, and 120 crates were lost. Prices rose by 4.5% as a result.</p>"
    assert find_grids(laid_out(f'<div style="width: 300px; text-align: justify">{paragraph * 5}</div>')) == []
