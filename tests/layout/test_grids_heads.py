"""Heads on several levels and over several lanes, and what only looks like a head."""

import pytest
from layout.tiny import heads, largest, rows, th, tr, trs

TOWNS = [
    ["Leeds", "410", "395", "422", "401"],
    ["York", "98", "104", "97", "110"],
    ["Hull", "130", "128", "75", "92"],
    ["Bath", "57", "61", "64", "73"],
    ["Ely", "12", "19", "31", "28"],
]
PATHS = ["Town", *(f"{name} > {year}" for name in ("Births", "Deaths") for year in (2022, 2023))]


@pytest.mark.parametrize("walls", ["", "td { border-inline: 1px solid } table { border-bottom: 1px solid }"])
def test_rules_that_fence_in_only_the_head_give_its_levels(printed, walls):
    style = f"<style>th {{ border: 1px solid; font-weight: normal }} td {{ width: 70px }} {walls}</style>"
    top = th("<th rowspan=3>Town</th>", "<th colspan=4>Events</th>")
    middle = th("<th colspan=3>Births</th>", "<th rowspan=2>Deaths</th>")
    head = top + middle + th("2021", "2022", "2023")
    grid = largest(printed(f"{style}<table class=figures>{head}{trs(TOWNS)}</table>"))
    assert heads(grid) == ["Town", *(f"Events > Births > {year}" for year in (2021, 2022, 2023)), "Events > Deaths"]
    assert rows(grid) == TOWNS


def test_upper_heads_that_are_flush_right(printed):
    style = "<style>th + th { text-align: right !important; padding-block: 5px } td { width: 70px }</style>"
    head = th("", "<th colspan=2>Births</th>", "<th colspan=2>All</th>") + th("Town", "Boys", "Girls", "Men", "Women")
    grid = largest(printed(f"{style}<table class='figures left'>{head}{trs(TOWNS)}</table>"))
    assert (heads(grid), rows(grid)) == (["Town", "Births > Boys", "Births > Girls", "All > Men", "All > Women"], TOWNS)


def test_a_head_that_reads_on_over_two_lanes(printed):
    body = [["Home", "$412,000", "each year", "138"], ["Shed", "$41,200", "each claim", "12"]] * 2
    head = th("Cover", "<th colspan=2>Limit of liability</th>", "Premium")
    grid = largest(printed(f"<style>td {{ padding: 3px 7px }}</style><table>{head}{trs(body)}</table>"))
    assert (heads(grid), rows(grid)) == (["Cover", "Limit of liability", "Limit of liability", "Premium"], body)


def test_colons_and_dashes_are_the_rules_of_a_typed_table(printed):
    lines = [
        "-" * 46,
        "       : ---- Births ---- :  ---- Deaths ----",
        "Town   :   2022 :    2023 :    2022 :    2023",
        "-" * 46,
        *("{:<7}:{:>7}{:>10}{:>10}{:>10}".format(*town) for town in TOWNS),
    ]
    grid = largest(printed("<pre>" + "\n".join(lines) + "</pre>"))
    assert (heads(grid), rows(grid)) == (PATHS, TOWNS)


def test_labels_with_their_values_head_no_list(printed):
    facts = trs([["<b>Place</b>", "Town hall"], ["<b>Chair</b>", "Ann Lee"]])
    items = [[str(n), name, f"19.{n}0"] for n, name in enumerate(["Opening", "Minutes", "Budget", "Close"], 1)]
    style = "<style>td:first-child { width: 50px } .items td:nth-child(2) { width: 200px }</style>"
    grid = largest(printed(f"{style}<table>{facts}</table><hr><table class=items>{trs(items)}</table>"))
    assert (heads(grid), rows(grid)) == (["", "", ""], items)


def test_a_head_that_is_a_table_of_its_own(shown):
    names = ["Town", "Boys", "Girls", "Men", "Women"]
    grid = largest(shown(f"<table>{tr(*names)}</table><table>{trs(TOWNS)}</table>"))
    assert (heads(grid), rows(grid)) == (names, TOWNS)


def test_two_rows_of_heads_over_records_of_two_rows(shown):
    body = [["B-1", "Elm Road", "410", "House", "Ash Ltd"], ["B-2", "Mill Lane", "98", "Shed", "Oak and Son"]]
    content = th("Permit", "Site", "Fee") + th("Kind", "<th colspan=2>Builder</th>")
    content += "".join(tr(*row[:3]) + tr(row[3], f"<td colspan=2>{row[4]}</td>") for row in body)
    grid = largest(shown(f"<table>{content}</table>"))
    assert (heads(grid), rows(grid)) == (["Permit", "Site", "Fee", "Kind", "Builder"], body)
