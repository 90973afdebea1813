"""Form fields, annotations, layers and units."""

import json
import shutil
from pathlib import Path

import pytest
from rendering.boxes import codes, text_box, texts
from rendering.handmade import FONT, form, is_inked, pdf, shown, stream

from pagesight.model import Rect
from pagesight.rendering import RenderOptions, Upload
from pagesight.tagging.booleans import read_booleans

CASES = Path(__file__).parent / "cases"
PX = 96 / 72
FIELD = Rect(100 * PX, 40 * PX, 150 * PX, 40 * PX)
ACRO = f"/AcroForm<</Fields[5 0 R]/DA(/F 10 Tf 0 g)/DR<<{FONT}>>{{}}>>"
LAYERS = "/OCProperties<</OCGs[5 0 R 6 0 R]/D<</OFF[6 0 R]>>>>"
ON, OFF = "<</Type/OCG/Name(Same)>>", "<</Type/OCG/Name(Same)>>"


@pytest.fixture
def read(renderer):
    return lambda *parts, **keys: renderer.render(Upload(pdf(*parts, **keys), "a.pdf"), RenderOptions(screenshot=True))


@pytest.fixture
def field(read):
    """The page of a label and a widget, whose appearance may be object 6."""

    def field(keys, appearance="", *more, content=None, catalog=None, page=""):
        widget = f"<</Type/Annot/Subtype/Widget/T(f)/F 4/Rect[100 220 250 260]{keys}>>"
        parts = (content or shown("Label"), widget, form(appearance, size="150 40"), *more)
        return read(*parts, catalog=ACRO.format("") if catalog is None else catalog, page=f"/Annots[5 0 R]{page}")

    return field


def lies_in(rect, area):
    return area.x <= rect.x < rect.right <= area.right and area.y - 1 <= rect.y < rect.bottom <= area.bottom + 1


@pytest.mark.parametrize("name", sorted(case.name for case in CASES.iterdir()))
def test_a_case(cli, tmp_path, name):
    wanted = json.loads((CASES / name / "expected.json").read_bytes())
    shutil.copytree(CASES / name, tmp_path, dirs_exist_ok=True)
    rows = cli("extract", "page.pdf", *wanted["args"], "--format", "jsonl").rows
    assert [{key: row[key] for key in wanted["expected"][0]} for row in rows] == wanted["expected"], wanted["why"]


def test_a_filled_form_has_each_value_beside_its_label(renderer):
    page = renderer.render(CASES / "filled-pdf-form" / "page.pdf")
    boxes = [box for box in page.boxes if box.text]
    for label, value in zip(boxes[-8:-4], ["Odile Marchetand", "B-17", "£85.00", "☑"], strict=True):
        rect = text_box(page, value).rect
        assert label.rect.right < rect.x
        assert label.rect.y < rect.y + rect.height / 2 < label.rect.bottom


AP = "/AP<</N 6 0 R>>"
GREEK = "<FEFF" + "Ζωή Łoś".encode("utf-16-be").hex() + ">"
OPTIONS = "/Opt[[(n)(North)][(s)(South)][(w)(West)]]"


@pytest.mark.parametrize(
    ("keys", "appearance", "expected"),
    [
        (f"/FT/Tx/V(1234.5){AP}", shown("$1,234.50", 2, 15), ["$1,234.50"]),
        ("/FT/Tx/V(Ada Byron)", "", ["Ada Byron"]),
        (f"/FT/Tx/V(Ada Byron){AP}", "/Tx BMC EMC", ["Ada Byron"]),
        (f"/FT/Tx/V{GREEK}", "", ["Ζωή Łoś"]),
        ("/FT/Tx/Ff 4096/V(Mill Street 4\\rLeeds)", "", ["Mill Street 4", "Leeds"]),
        (f"/FT/Tx/Ff 4096/V(Mill Street 4\\rLeeds){AP}", "", ["Mill Street 4", "Leeds"]),
        ("/FT/Tx/Ff 16777216/MaxLen 6/V(AB1234)", "", ["AB1234"]),
        (f"/FT/Tx/Ff 16777216/MaxLen 6/V(71){AP}", shown("7", 9, 15) + shown("1", 34, 15), ["71"]),
        (f"/FT/Ch/Ff 131072{OPTIONS}/V(s)", "", ["South"]),
        (f"/FT/Ch/Ff 2097152{OPTIONS}/V[(n)(w)]", "", ["North", "West"]),
        ("/Subtype/FreeText/DA(/Helv 9 Tf)/Contents(Paid \\(cash\\)\\rMonday)", "", ["Paid (cash)", "Monday"]),
        (f"/Subtype/FreeText/Contents(Paid){AP}", shown("Paid", 2, 15), ["Paid"]),
        (f"/Subtype/Stamp{AP}", shown("APPROVED", 2, 15), ["APPROVED"]),
    ],
)
def test_what_was_entered_is_text_in_its_place_and_in_the_picture(field, keys, appearance, expected):
    page = field(keys, appearance)
    assert texts(page) == ["Label", *expected]
    assert all(lies_in(text_box(page, text).rect, FIELD) for text in expected)
    assert is_inked(page, FIELD)
    assert is_inked(page, text_box(page, "Label").rect)


@pytest.mark.parametrize("keys", ["/F 2", "/F 32", "/Rect[0 0 0 0]", "/Rect[400 400 500 420]", "/Subtype/Text/F 2"])
@pytest.mark.parametrize("appearance", ["", AP])
def test_a_hidden_field_is_not_read(field, keys, appearance):
    page = field(f"/FT/Tx/V(secret){appearance}{keys}", shown("secret", 2, 15))
    assert (texts(page), is_inked(page, FIELD)) == (["Label"], False)


def test_a_password_field_keeps_its_secret(field):
    assert "secret" not in repr(field("/FT/Tx/Ff 8192/V(secret)").boxes)


def test_a_stale_appearance_is_renewed_where_the_form_asks(field):
    page = field(f"/FT/Tx/V(new){AP}", shown("old", 2, 15), catalog=ACRO.format("/NeedAppearances true"))
    assert texts(page) == ["Label", "new"]


def test_a_field_outlives_its_form_and_sloppy_content(field):
    assert texts(field("/FT/Tx/V(Ada)", catalog="")) == ["Label", "Ada"]
    page = field(f"/FT/Tx/V(1){AP}", shown("one", 2, 15), content=shown("Label") + "2 0 0 2 0 0 cm q q")
    assert lies_in(text_box(page, "one").rect, FIELD)


STATES = "/AP<</N<</On 6 0 R>>>>"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (f"/FT/Btn/V/On/AS/On{STATES}", True),
        (f"/FT/Btn/V/Off/AS/Off{STATES}", False),
        (f"/FT/Btn/V/On{STATES}", True),
        (f"/FT/Btn{STATES}", False),
        ("/FT/Btn/V/Yes", True),
        ("/FT/Btn/V/Yes/AS/Yes", True),
        ("/FT/Btn/V/On/AS/On", True),
        ("/FT/Btn", False),
        ("/Parent 7 0 R/AS/On/AP<</N<</Other 6 0 R>>>>", False),
        (f"/Parent 7 0 R/AS/On{STATES}", True),
        (f"/Parent 7 0 R{STATES}", True),
        ("/Parent 7 0 R/AS/Off/AP<</N<</Other 6 0 R>>>>", False),
    ],
)
def test_a_tick_is_a_boolean(field, keys, expected):
    page = field(keys, "9 9 20 20 re f", "<</FT/Btn/Ff 32768/T(group)/V/On/Kids[5 0 R]>>")
    assert texts(page) == ["Label", "☑" if expected else "☐"]
    assert lies_in(page.boxes[-1].rect, FIELD)
    assert is_inked(page, FIELD) == expected
    assert read_booleans(texts(page)[1:], None).readings[0].value is expected


def test_a_printed_blank_is_no_part_of_the_value(field):
    page = field("/FT/Tx/V(Ada)", content=shown("Name: " + "_" * 25 + " Age: ____", 60, 236))
    assert texts(page) == ["Name:", "Age: ____", "Ada"]


@pytest.mark.parametrize("keys", ["/FT/Tx/V(Ada)/MK<</R 90>>", "/Subtype/FreeText/Contents(Ada)"])
def test_an_entry_on_a_turned_and_cropped_sheet(field, keys):
    page = field(f"{keys}/Rect[100 100 120 200]", page="/Rotate 90/CropBox[10 20 290 280]/UserUnit 2")
    box = text_box(page, "Ada")
    assert (box.rotation, is_inked(page, box.rect)) == (0, True)
    assert lies_in(box.rect, Rect(160 * PX, 180 * PX, 200 * PX, 40 * PX))


def test_links_survive_beside_fields(read):
    link = "<</Subtype/Link/Rect[10 240 60 265]/A<</S/URI/URI(https://example.org/)>>>>"
    note = "<</Subtype/FreeText/Rect[100 220 250 260]/Contents(Paid)>>"
    page = read(shown("Label"), page=f"/Annots[{link} null {note}]")
    assert [(box.text, box.link) for box in page.boxes if box.text] == [
        ("Label", "https://example.org/"),
        ("Paid", None),
    ]


def test_a_scan_with_fields_keeps_their_exact_text(field, monkeypatch):
    monkeypatch.setattr("pagesight.rendering.pdf.reader.has_ocr", lambda: False)
    page = field("/FT/Tx/V(Ada)", content="300 0 0 300 0 0 cm BI /W 1/H 1/BPC 8/CS/G/F/AHx ID ff> EI")
    assert (texts(page), codes(page)) == (["Ada"], ["page-without-text"])


WORD = shown("layered", 100, 240)


@pytest.mark.parametrize(
    ("content", "seventh", "is_shown"),
    [
        (f"/OC /On BDC {WORD} EMC", "null", True),
        (f"/OC /Off BDC /OC /On BDC /P <</MCID 0>> BDC {WORD} EMC EMC EMC", "null", False),
        (f"/OC /Off BDC {WORD} EMC /OC /On BDC {WORD} EMC", "null", True),
        (f"/OC /M BDC {WORD} EMC", "<</Type/OCMD/OCGs[5 0 R 6 0 R]>>", True),
        (f"/OC /M BDC {WORD} EMC", "<</Type/OCMD/OCGs[5 0 R 6 0 R]/P/AllOn>>", False),
        (f"/OC /M BDC {WORD} EMC", "<</Type/OCMD/VE[/And 5 0 R[/Not 6 0 R]]>>", True),
        (f"/OC /M BDC {WORD} EMC", "<</Type/OCMD/VE[/Not 5 0 R]>>", False),
        ("/X Do", form(WORD, "/OC 5 0 R"), True),
        ("/X Do", form(WORD, "/OC 6 0 R"), False),
        ("/OC /Off BDC /X Do EMC", form(WORD), False),
        ("/Outer Do", form(WORD, "/OC 6 0 R"), False),
        ("/Outer Do", stream(f"0 0 9 9 re f /OC /Off BDC {WORD} EMC", "/Subtype/Form/BBox[0 0 300 300]"), False),
        ("/Outer Do", form(WORD), True),
    ],
)
def test_layers(read, content, seventh, is_shown):
    outer = stream("20 20 9 9 re f /X Do", "/Subtype/Form/BBox[0 0 300 300]")
    resources = "/Properties<</On 5 0 R/Off 6 0 R/M 7 0 R>>/XObject<</X 7 0 R/Outer 8 0 R>>"
    page = read(shown("Label") + content, ON, OFF, seventh, outer, catalog=LAYERS, resources=resources)
    assert (texts(page), is_inked(page, FIELD)) == (["Label", *["layered"] * is_shown], is_shown)


def test_a_text_layer_is_kept_though_it_paints_nothing(read):
    picture = "q 300 0 0 300 0 0 cm BI /W 1/H 1/BPC 8/CS/G/F/AHx ID ff> EI Q /X Do"
    words = "word " * 20 + "end"
    page = read(
        picture, ON, OFF, form("3 Tr " + shown(words, size=5)), catalog=LAYERS, resources="/XObject<</X 7 0 R>>"
    )
    assert texts(page) == [words]


@pytest.mark.parametrize(
    ("unit", "packed", "factor"),
    [("2.5", False, 2.5), ("5 0 R", True, 3), ("0", False, 1), ("-2", False, 1), ("/x", True, 1)],
)
def test_a_user_unit_scales_sheet_text_and_picture(read, unit, packed, factor):
    page = read(shown("Label"), "3", page=f"/UserUnit {unit}", packed=packed)
    box = text_box(page, "Label")
    assert (page.sheets[0].width, box.style.font_size) == pytest.approx((400 * factor, 10 * PX * factor), abs=0.01)
    assert is_inked(page, box.rect)
