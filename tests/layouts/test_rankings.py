"""Rankings as tables, cards, stacked blocks, lists and plain text."""

import pytest
from layouts.builders import document, each, read, site, table

_FIELDS = ("rank", "given", "family", "country", "code", "land", "points", "previous", "age", "events")
ATHLETES = [
    dict(zip(_FIELDS, values, strict=True))
    for values in [
        (1, "Ingrid", "Sørensen", "Norway", "NOR", "Norwegen", 11245, 2, 27, 18),
        (2, "Mei", "Chen", "China", "CHN", "China", 9870, 1, 22, 21),
        (3, "Anne-Marie", "Dubois", "France", "FRA", "Frankreich", 8115, 3, 31, 17),
        (4, "Zorvika", "Talmuq", "Georgia", "GEO", "Georgien", 6402, 7, 19, 24),
        (5, "Sanne", "van der Berg", "Netherlands", "NED", "Niederlande", 5990, 4, 25, 20),
        (6, "Rose", "Hill", "United States", "USA", "Vereinigte Staaten", 4310, 5, 29, 16),
        (7, "María José", "Ferreira", "Portugal", "POR", "Portugal", 2875, 12, 24, 22),
        (8, "Katrin", "Müller", "Germany", "GER", "Deutschland", 1204, 8, 33, 9),
        (9, "Aroha", "Ngata", "New Zealand", "NZL", "Neuseeland", 986, 6, 21, 19),
        (10, "Siobhán", "O'Neill", "Ireland", "IRL", "Irland", 740, 15, 26, 14),
    ]
]
NAME = "{given} {family}"
INTRO = "Standings after 24 of 30 events, as of 10 March 2025. The best 8 qualify for the final."
CARD = (
    '<article><div class="rank">{rank}</div><b>{given} {family}</b><div>{country}</div>'
    "<div><big>{points:,}</big> pts</div><small>Age {age} · {events} events</small></article>"
)
CARD_CSS = """section { display: grid; grid-template-columns: repeat(3, 1fr); gap: 14px; margin-bottom: 20px }
article { border: 1px solid #bbb; padding: 12px; text-align: center; break-inside: avoid }
.rank { font-size: 28px; color: #c1121f }"""


def ranking(columns, athletes=ATHLETES, heads=True):
    """A table from a mapping of column heads to the templates of their cells."""
    rows = [[cell.format(**athlete) for cell in columns.values()] for athlete in athletes]
    return table(list(columns) if heads else [], rows)


def expected(athletes=ATHLETES, name=NAME, country="country"):
    return [
        {"rank": one["rank"], "name": name.format(**one), "country": one.get(country), "points": one["points"]}
        for one in athletes
    ]


def changed(**columns):
    return [one | {field: values[index] for field, values in columns.items()} for index, one in enumerate(ATHLETES)]


def page(content, css="", lang="en"):
    return site("World Ranking", content, css, INTRO, lang)


PLAIN = {"Rank": "{rank}", "Name": NAME, "Country": "{country}", "Points": "{points:,}"}


def test_many_numeric_columns(publish):
    athletes = changed(
        move=[f"{one['previous'] - one['rank']:+}" for one in ATHLETES],
        gap=[11245 - one["points"] for one in ATHLETES],
        prize=[one["points"] * one["events"] for one in ATHLETES],
    )
    columns = {"Prev.": "{previous}", "Pos.": "{rank}", "+/-": "{move}", "Player": f'<a href="/p">{NAME}</a>'}
    columns |= {"Nat.": "{code}", "Age": "{age}", "Prize money": "{prize:,}", "Points": "{points:,}"}
    columns |= {"Behind": "{gap:,}", "Played": "{events}"}
    assert read(publish(page(ranking(columns, athletes))), "rankings") == expected(country="code")


def test_without_heads_the_ordered_column_is_the_points(publish):
    columns = {"a": "{rank}.", "b": NAME, "c": "{code}", "d": "{age}", "e": "{points}", "f": "{events}"}
    assert read(publish(page(ranking(columns, heads=False))), "rankings") == expected(country="code")


@pytest.mark.parametrize("tie", ["{}", "={}", "T{}", "{}="])
def test_ties(render_html, tie):
    ranks = [1, 2, 2, 4, 5, 6, 6, 6, 9, 10]
    athletes = changed(
        rank=ranks,
        points=[1000 - 45 * rank for rank in ranks],
        shown=[tie.format(rank) if ranks.count(rank) > 1 else rank for rank in ranks],
    )
    assert read(render_html(page(ranking(PLAIN | {"Rank": "{shown}"}, athletes))), "rankings") == expected(athletes)


def test_a_later_page_with_decimal_points(publish):
    athletes = changed(rank=range(251, 261), points=[98.5, 97.25, 97.2, 91, 88.75, 80.1, 79.99, 64, 60.5, 59.05])
    html = page(ranking(PLAIN | {"Points": "{points:.2f}", "Age": "{age}"}, athletes))
    assert read(publish(html), "rankings") == expected(athletes)


def test_fewer_points_may_be_better(render_html):
    athletes = changed(points=[0, 1.42, 3.9, 4.05, 7.77, 8.1, 12.6, 13.02, 19.4, 21.33])
    html = page(ranking(PLAIN | {"Points": "{points:.2f}", "Starts": "{events}"}, athletes))
    assert read(render_html(html), "rankings") == expected(athletes)


def test_german_heads_and_numbers(publish):
    athletes = changed(shown=[f"{one['points']:,}".replace(",", ".") for one in ATHLETES])
    columns = {"Platz": "{rank}.", "Name": "{family}, {given}", "Land": "{land}", "Turniere": "{events}"}
    html = page(ranking(columns | {"Punkte": "{shown}"}, athletes), lang="de")
    assert read(publish(html), "rankings") == expected(name="{family}, {given}", country="land")


def test_french_heads_and_capital_surnames(publish):
    athletes = changed(
        family=[one["family"].upper() for one in ATHLETES],
        shown=[f"{one['points']:,}".replace(",", "\xa0") for one in ATHLETES],
    )
    columns = {"Clt": "{rank}", "Nom": "{family} {given}", "Pays": "{code}", "Total": "{shown}", "Âge": "{age}"}
    html = page(ranking(columns, athletes), lang="fr")
    assert read(publish(html), "rankings") == expected(athletes, "{family} {given}", "code")


def test_chinese(publish):
    athletes = changed(
        given=["王伟", "李娜", "张晓明", "刘洋", "陈静", "杨帆", "赵子涵", "黄磊", "周敏", "吴昊"],
        country=["中国", "中国", "新加坡", "中国", "马来西亚", "中国", "加拿大", "中国", "澳大利亚", "中国"],
    )
    columns = {"排名": "{rank}", "姓名": "{given}", "国家": "{country}", "年龄": "{age}", "积分": "{points}"}
    assert read(publish(page(ranking(columns, athletes), lang="zh")), "rankings") == expected(athletes, "{given}")


@pytest.mark.parametrize(
    "cell",
    ["<span>{given}</span> <b>{family}</b>", "<div><small>{given}</small></div><div><b>{family}</b></div>"],
    ids=["beside", "stacked"],
)
def test_given_and_family_name_in_separate_elements(publish, cell):
    html = page(ranking(PLAIN | {"Name": cell}), "td { border-bottom: 1px solid #ccc }")
    assert read(publish(html), "rankings") == expected()


def test_a_team_under_the_name_and_no_country(publish):
    athletes = changed(team=["Acme Racing", "Nordic Energy Team", "Lumen Pro Cycling", "Team Seestadt", "Velo Sud"] * 2)
    columns = {"#": "{rank}", "Rider": f"<b>{NAME}</b><br><small>{{team}}</small>", "Pts": "{points}"}
    assert read(publish(page(ranking(columns, athletes))), "rankings") == expected(country=None)


def test_a_missing_country_and_an_advertisement(publish):
    athletes = changed(country=[None if one["rank"] == 4 else one["country"] for one in ATHLETES])
    advertisement = '<tr><td colspan="4" align="center"><a href="/ad">Save 20% on 2025 season tickets</a></td></tr>'
    content = ranking(PLAIN, athletes).replace("None", "").replace("<tr><td>6<", advertisement + "<tr><td>6<")
    assert read(publish(page(content)), "rankings") == expected(athletes)


def test_nicknames(render_html):
    nicknames = ["xX_sniper42", "moth", "Kappa King", "ZEROx", "lil pebble", "Yuki", "n0va", "Table", "qq", "Mr Fox"]
    athletes = changed(given=nicknames)
    columns = {"#": "#{rank}", "Player": '<a href="/u">{given}</a>', "Matches": "{events}", "Score": "{points:,}"}
    assert read(render_html(page(ranking(columns, athletes))), "rankings") == expected(athletes, "{given}", None)


def test_two_halves_side_by_side(publish):
    content = (
        f'<div style="display: flex; gap: 40px">{ranking(PLAIN, ATHLETES[:5])}{ranking(PLAIN, ATHLETES[5:])}</div>'
    )
    assert read(publish(site("World Ranking", content, side_bar=None)), "rankings") == expected()


def test_cards(publish):
    assert read(publish(page(f"<section>{each(CARD, ATHLETES)}</section>", CARD_CSS)), "rankings") == expected()


def test_a_podium_and_a_table(publish):
    content = f"<section>{each(CARD, ATHLETES[:3])}</section>{ranking(PLAIN, ATHLETES[3:])}"
    assert read(publish(page(content, CARD_CSS)), "rankings") == expected()


@pytest.mark.parametrize(
    "block",
    [
        "<h3>#{rank}</h3><div><b>{given} {family}</b></div><div>{country}</div><div>{points:,} points</div>",
        "<div>Rank: {rank}</div><div>Name: {given} {family}</div><div>Age: {age}</div><div>Country: {country}</div>"
        "<div>Points: {points}</div>",
        '<div style="display: flex; gap: 20px; align-items: center"><big style="width: 30px">{rank}</big>'
        '<div style="flex: 1"><b>{given} {family}</b><br>{country}</div>'
        "<div>{events}<br><small>Events</small></div><div>{points:,}<br><small>Points</small></div></div>",
    ],
    ids=["lines", "labelled lines", "labels below"],
)
def test_stacked_blocks(publish, block):
    css = "article { border-top: 1px solid #bbb; padding: 10px 0; break-inside: avoid } h3 { margin: 0 }"
    assert read(publish(page(each(f"<article>{block}</article>", ATHLETES), css)), "rankings") == expected()


@pytest.mark.parametrize(
    ("item", "country"),
    [
        ("<b>{given} {family}</b> ({code}) – {points:,} pts", "code"),
        ("{given} {family} ({code}) {points:,}", "code"),
        ("{given} {family}, {country}, {points} points", "country"),
    ],
    ids=["styled", "one style", "commas"],
)
def test_an_ordered_list_numbers_the_ranks(publish, item, country):
    html = page(f"<ol>{each(f'<li>{item}</li>', ATHLETES)}</ol>")
    assert read(publish(html), "rankings") == expected(country=country)


def test_preformatted_text(publish):
    athletes = changed(name=[NAME.format(**one) for one in ATHLETES])
    head = f"{'Pos':>3}  {'Name':<22}{'Nat':<5}{'Age':>4}{'Points':>8}\n{'-' * 44}\n"
    lines = each("{rank:>3}  {name:<22}{code:<5}{age:>4}{points:>8}\n", athletes)
    html = document(f"<h2>Season standings</h2><pre>{head}{lines}\nCompiled by Peter Lang, 10 March 2025</pre>")
    assert read(publish(html), "rankings") == expected(country="code")


def test_a_staff_list_is_no_ranking(render_html):
    athletes = changed(room=[214, 108, 305, 112, 221, 101, 318, 207, 115, 302])
    content = ranking({"Name": NAME, "Room": "{room}", "Extension": "4{age}{events}"}, athletes)
    assert read(render_html(site("Our Staff", content)), "rankings") == []
