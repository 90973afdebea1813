"""Records of two lines, the headings between records, and the rows that sum them up."""

from layout.tiny import largest, rows, th, tr, trs

from pagesight.layout.structure.headings import find_headings
from pagesight.layout.structure.page import Structure

HEAD = th("Name", "Place", "Score", "Time")
BODY = [
    ["Ann Lee", "Leeds", "41", "3.9"],
    ["Bob Ray", "York", "98", "1.4"],
    ["Cy Dunn", "Hull", "13", "2.8"],
    ["Di Moss", "Bath", "57", "6.1"],
]


def table(content):
    return f"<table class='figures left'>{content}</table>"


def totals(layout):
    return [entry.is_total for entry in largest(layout).entries]


def test_a_section_in_italics_is_no_line_of_the_next_row(printed):
    section = "<tr><td colspan=4 style='border-top: 1px solid'><i>{} runners</i></td></tr>"
    content = HEAD + section.format("Younger") + trs(BODY[:2]) + section.format("Older") + trs(BODY[2:])
    assert rows(largest(printed(table(content)))) == BODY


def test_a_bold_line_over_every_row_is_its_name(printed):
    lines = "".join(
        f"<div style='margin-top: 10px'><b>{name}</b></div><div style='display: flex'>"
        + "".join(f"<span style='width: 100px'>{cell}</span>" for cell in cells)
        + "</div>"
        for name, *cells in BODY
    )
    found = rows(largest(printed(lines)))
    assert found[1:] == [[f"{name} {place}", *figures] for name, place, *figures in BODY[1:]]


def test_stars_that_hang_outside_their_figures_make_no_lane(printed):
    stars = "<span style='position: absolute'>***</span>"
    content = HEAD + trs([name, place, score + stars, time] for name, place, score, time in BODY)
    found = rows(largest(printed(f"<style>td {{ width: 80px }}</style>{table(content)}")))
    assert [[cell.rstrip("* ") for cell in row] for row in found] == BODY


def test_a_list_of_terms_with_dashes_has_no_head(printed):
    terms = [["GRM", "–", "grievance mechanism"], ["km", "–", "kilometre"], ["VOC", "–", "vehicle cost"]]
    assert rows(largest(printed(f"<style>td {{ padding: 0 12px }}</style><table>{trs(terms)}</table>"))) == terms


def test_a_mean_and_the_statistics_under_it_are_no_records(laid_out):
    foot = tr("Mean", "", "52", "3.6") + tr("LSD (0.05)", "", "4", "0.2")
    assert totals(laid_out(table(HEAD + trs(BODY) + foot))) == [False] * 4 + [True] * 2


def test_a_figure_that_repeats_the_one_above_is_no_sum(shown):
    body = [["09.02", "Tea", "", ""], ["0902.10.00", "Green", "16%", "2.5%"], ["0902.20.00", "Black", "16%", "2.5%"]]
    content = th("Code", "Article", "Tax", "Levy") + trs([*body, ["0902.30.00", "Other", "8%", "1.5%"]])
    assert not any(totals(shown(table(content))))


def test_a_centred_heading_follows_the_last_and_no_head_is_one(printed):
    head = th("Name", "Place of<br>birth", "Score", "Time")
    html = "".join(
        f"<p style='text-align: center'><b>{term}</b></p><p>Programme: Science</p>{table(head + trs(part))}"
        for term, part in (("Fall 2022", BODY[:2]), ("Spring and early summer 2023", BODY[2:]))
    )
    layout = printed(f"<style>table {{ width: 100% }}</style>{html}")
    found = [{each.block.text for each in own} for own in find_headings(Structure(layout), largest(layout))]
    assert found[0] == {"Fall 2022", "Programme: Science"}
    assert found[-1] == {"Spring and early summer 2023", "Programme: Science"}
