from datetime import date

import pytest

from pagesight.extraction.accounts.balances import kind_of

PERIOD = "<h1>Fell Bank</h1><p>Statement period: 20 December 2024 to 19 January 2025</p>"
ROWS = [
    "Date|Description|Paid out|Paid in|Balance",
    "20 Dec|Opening balance|||500.00",
    "28 Dec|Corner grocer|40.25||459.75",
    "|Bus fare|3.50||456.25",
    "2 Jan|Salary Tarn Bindery||900.00|1,356.25",
    "9 Jan|Balance transfer|100.00||1,256.25",
    "19 Jan|Closing balance|||1,256.25",
]
AMOUNTS = [-40.25, -3.5, 900, -100]
DAYS = [date(2024, 12, 28), date(2024, 12, 28), date(2025, 1, 2), date(2025, 1, 9)]
NAMES = ["Corner grocer", "Bus fare", "Salary Tarn Bindery", "Water rates"]


def column(extraction, name):
    return [record[name] for record in extraction.records]


def codes(extraction):
    return [notice.code for notice in extraction.notices]


def table(head, *columns):
    return [head, *map("|".join, zip(*columns, strict=True))]


def test_two_columns_and_a_date_once_a_day_across_new_year(page_of, read):
    extraction = read(page_of(PERIOD, ROWS), "statements")
    assert (column(extraction, "date"), column(extraction, "amount")) == (DAYS, AMOUNTS)
    assert "check-failed" not in codes(extraction)


@pytest.mark.parametrize("lost", [2, 4, 5])
def test_a_lost_row_is_caught_once(page_of, read, lost):
    rows = [row.replace("|Bus", "29 Dec|Bus") for at, row in enumerate(ROWS) if at != lost]
    assert codes(read(page_of(PERIOD, rows), "statements")).count("check-failed") == 1


@pytest.mark.parametrize(
    "figures",
    [
        ["40.25 DR", "3.50 DR", "900.00 CR", "100.00 DR"],
        ["40.25", "3.50", "900.00 CR", "100.00"],
        ["-40.25", "-3.50", "900.00", "-100.00"],
    ],
)
def test_marks_give_the_sign_and_a_date_may_wrap(page_of, read, figures):
    days = [f"{day.day}<br>{day:%b}" for day in DAYS]
    extraction = read(page_of(PERIOD, table("Date|Description|Amount", days, NAMES, figures)), "statements")
    assert (column(extraction, "date"), column(extraction, "amount")) == (DAYS, AMOUNTS)


@pytest.mark.parametrize("order", [1, -1])
def test_the_running_balance_gives_the_sign(page_of, read, order):
    figures, balances = ["40.25", "3.50", "900.00", "100.00"], ["459.75", "456.25", "1,356.25", "1,256.25"]
    head, *rows = table("Date|Description|Amount|Balance", [f"{day:%d/%m}" for day in DAYS], NAMES, figures, balances)
    extraction = read(page_of(PERIOD + "<p>Opening balance: £500.00</p>", [head, *rows[::order]]), "statements")
    assert (column(extraction, "date"), column(extraction, "amount")) == (DAYS[::order], AMOUNTS[::order])
    assert "check-failed" not in codes(extraction)


def test_the_charges_on_a_card_are_money_out(page_of, read):
    rows = table("Date|Description|Amount", map(str, DAYS), NAMES, ["40.25", "3.50", "-900.00", "100.00"])
    assert column(read(page_of(PERIOD + "<p>Minimum payment: £25.00</p>", rows), "statements"), "amount") == AMOUNTS


def test_the_period_settles_the_order_of_day_and_month(page_of, read):
    rows = table("Date|Description|Amount", ["01/02", "01/03", "01/07", "01/09"], NAMES, map("{:.2f}".format, AMOUNTS))
    extraction = read(page_of(PERIOD, rows, language="en"), "statements")
    assert column(extraction, "date") == [date(2025, 1, day) for day in (2, 3, 7, 9)]
    assert "ambiguous-date" not in codes(extraction)


def test_what_nothing_settles_is_reported(page_of, read):
    rows = table("Date|Description|Amount", [f"{day:%d %b}" for day in DAYS], NAMES, ["4.25", "3.50", "9.00", "1.00"])
    extraction = read(page_of("<h1>Fell Bank</h1>", rows), "statements")
    assert (extraction.records[0]["date"], extraction.records[0]["amount"]) == ("--12-28", 4.25)
    assert {"ambiguous-date", "doubtful-field"} <= set(codes(extraction))


def test_a_second_account_starts_anew(page_of, read):
    more = ["20 Dec|Opening balance|||70.00", "3 Jan|Interest||1.10|71.10", "8 Jan|Book club|9.00||62.10"]
    extraction = read(page_of(PERIOD, ROWS + more), "statements")
    assert len(extraction.records) == 6
    assert "check-failed" not in codes(extraction)


@pytest.mark.parametrize("name", ["NEW BALANCE BOSTON MA", "Interest on previous balance"])
def test_a_transaction_may_mention_a_balance(page_of, read, name):
    extraction = read(page_of(PERIOD, [row.replace("Balance transfer", name) for row in ROWS]), "statements")
    assert (column(extraction, "amount"), column(extraction, "description")[-1]) == (AMOUNTS, name)
    assert "check-failed" not in codes(extraction)


def test_a_balance_may_have_a_date_or_a_figure_in_its_label():
    opening = ["Opening balance as at 20 December 2024", "Your previous balance: £500.00", "Alter Saldo vom 01.03.2025"]
    assert {kind_of(text) for text in [*opening, "Balance brought forward", "20 Dec Opening balance"]} == {"opening"}
    assert [kind_of(text) for text in ("Balance on 2 Jan", "Balance at Pier 39", "Übertrag")] == [
        "either",
        None,
        "either",
    ]
