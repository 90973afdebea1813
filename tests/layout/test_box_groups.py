"""Records that the box tree shows."""

import pytest
from layout.tiny import text, texts, th, tr, trs

from pagesight.layout.structure.boxes import find_box_groups
from pagesight.layout.structure.page import Structure
from pagesight.layout.structure.tree import Tree

JOBS = [
    ["Baker", "Leeds", "£24,000"],
    ["Joiner", "York", "£31,500"],
    ["Harbour pilot", "Hull", "£58,000"],
    ["Teacher", "Bath", "£36,200"],
    ["Vet", "Dover", "£47,000"],
]
TOP = '<nav><a href="/">Home</a> <a href="/about">About</a></nav><h1>Vacancies</h1>'
FOOT = "<footer>Write to us for more.</footer>"


def card(title, town, pay):
    return f'<article><h3><a href="/job">{title}</a></h3><p>{town}</p><p>{pay}</p></article>'


def cards(jobs):
    return "".join(card(*job) for job in jobs)


@pytest.fixture
def offered(shown):
    def offered(html):
        layout = shown(f"{TOP}<main>{html}</main>{FOOT}")
        return [texts(group) for group in find_box_groups(layout, Tree(layout.page))]

    return offered


@pytest.mark.parametrize("count", [2, 5])
def test_siblings(offered, count):
    assert offered(cards(JOBS[:count]))[0] == JOBS[:count]


def test_a_list_of_one(offered):
    assert JOBS[:1] in offered(cards(JOBS[:1]))


def test_cousins_in_the_rows_of_a_grid(offered):
    rows = [f'<div style="display: flex; gap: 4em">{cards(row)}</div>' for row in (JOBS[:3], JOBS[3:])]
    assert offered("".join(rows))[0] == JOBS


def test_headings_between_cards_are_in_none(offered):
    assert offered(f"<h2>North</h2>{cards(JOBS[:3])}<h2>South</h2>{cards(JOBS[3:])}")[0] == JOBS


def test_a_record_over_two_rows(offered):
    rows = "".join(tr(f"<b>{title}</b>", town) + tr(f'<td colspan="2"><i>{pay}</i></td>') for title, town, pay in JOBS)
    assert JOBS in offered(f"<table>{rows}</table>")


def test_terms_with_their_definitions(offered):
    terms = "".join(f"<dt>{title}</dt><dd>{town}</dd><dd>{pay}</dd>" for title, town, pay in JOBS)
    assert offered(f"<dl>{terms}</dl>")[0] == JOBS


def test_a_definition_is_not_paired_with_the_next_term(offered):
    terms = "".join(f"<dt>{title}</dt><dd>{town}</dd>" for title, town, _ in JOBS)
    pairs = [entry for group in offered(f"<dl>{terms}</dl>") for entry in group]
    assert ["Baker", "Leeds"] in pairs
    assert ["Leeds", "Joiner"] not in pairs


def test_runs_that_a_title_opens_leave_out_section_headings(offered):
    runs = [f"<h3>{title}</h3><p>{town}</p><p>{pay}</p>" for title, town, pay in JOBS]
    assert offered("".join(["<h2>North</h2>", *runs[:3], "<h2>South</h2>", *runs[3:]]))[0] == JOBS


def test_runs_that_a_rule_closes(offered):
    assert JOBS in offered("".join("<br>".join(job) + "<hr>" for job in JOBS))


def test_a_print_has_no_boxes(printed):
    layout = printed(cards(JOBS))
    assert find_box_groups(layout, Tree(layout.page)) == []


def test_proposers_that_agree_give_one_group(shown):
    structure = Structure(shown(f"<table><thead>{th('Job', 'Town', 'Pay')}</thead>{trs(JOBS)}</table>"))
    (group,) = (group for group in structure.groups if texts(group) == JOBS)
    assert (group.origin, group.traits["grid"], group.traits["boxes"]) == ("grid", 1, 1)
    cells = group.entries[0].cells
    assert {text(cell): structure.lanes[cell.stretches[0].block].heads for cell in cells} == {
        "Baker": ("Job",),
        "Leeds": ("Town",),
        "£24,000": ("Pay",),
    }


def test_entries_that_start_in_a_skipped_block_are_left_out(shown):
    layout = shown(cards(JOBS))
    assert texts(Structure(layout, skipped=layout.blocks[:1]).groups[0]) == JOBS[1:]
