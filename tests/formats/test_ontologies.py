"""OWL, RDFS and SHACL as schemas."""

from pathlib import Path

import pytest
from formats.programme import PAPERS
from layouts.builders import read
from pyoxigraph import RdfFormat, parse, serialize

from pagesight import SchemaError

FIGURE_1 = (Path(__file__).parents[2] / "examples" / "paper.ttl").read_text(encoding="utf-8")
PREFIXES = """@prefix : <https://example.org/terms#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix sh: <http://www.w3.org/ns/shacl#> . @prefix pagesight: <urn:pagesight:> .
"""
SHAPES = """
:PaperShape a sh:NodeShape ; sh:targetClass :Paper ;
  sh:property [ sh:path :title ; sh:datatype xsd:string ; sh:minCount 1 ; sh:maxCount 1 ] ,
    [ sh:path :creator ; sh:name "authors" ; sh:class :Person ; sh:minCount 1 ] ,
    [ sh:path :pages ; sh:maxCount 1 ] , [ sh:path :section ; sh:maxCount 1 ] .
:PersonShape a sh:NodeShape ; sh:targetClass :Person ;
  sh:property [ sh:path :name ; sh:minCount 1 ; sh:maxCount 1 ] , [ sh:path :affiliation ; sh:maxCount 1 ] .
"""
TWO_CLASSES = ":title rdfs:domain :Book . :venue rdfs:domain :Concert ."


def outline(schema):
    return [f"{f.name}:{f.type}{'[]' * f.many}{'?' * f.optional}{' shared' * f.shared}" for f in schema.fields]


def test_figure_1_finds_the_papers(load, programme):
    expected = [
        {"title": p["title"], "maker": [{"name": a["name"]} for a in p["authors"]]}
        | {"pages": p["pages"], "section": p["section"]}
        for p in PAPERS
    ]
    assert read(programme, load(FIGURE_1)) == expected


@pytest.mark.parametrize("syntax", [RdfFormat.RDF_XML, RdfFormat.N_TRIPLES, RdfFormat.JSON_LD], ids=str)
def test_the_syntax_is_told_by_content(load, syntax):
    text = serialize(parse(FIGURE_1, RdfFormat.TURTLE), format=syntax).decode()
    assert load(text, "paper.owl") == load(FIGURE_1)


def test_shapes_give_nested_objects(load, programme):
    assert read(programme, load(PREFIXES + SHAPES)) == PAPERS


def test_plain_rdfs_with_inheritance_an_inverse_and_a_class_without_properties(load):
    schema = load(
        PREFIXES
        + """:Book rdfs:subClassOf :Work . :year rdfs:domain :Book ; rdfs:range xsd:gYear . :title rdfs:domain :Work .
        :author rdfs:domain :Work ; rdfs:range :Person . :name rdfs:domain :Person .
        :wrote rdfs:domain :Person ; rdfs:range :Book . :price rdfs:domain :Book ; rdfs:range xsd:decimal .
        :printedBy rdfs:domain :Book ; rdfs:range :Company . :keywords rdfs:domain [ owl:unionOf (:Book :Work) ] .""",
        fragment="#book",
    )
    assert outline(schema) == [
        "year:date?",
        "title:title",
        "author.name:person[]?",
        "price:money?",
        "printedBy:organization?",
        "keywords:text[]?",
    ]
    assert (schema.anchor.name, schema.rdf_class) == ("title", "<https://example.org/terms#Book>")


def test_where_some_properties_are_limited_the_others_are_lists(load):
    text = ":code a owl:FunctionalProperty ; rdfs:domain :Part . :tag rdfs:domain :Part ."
    assert outline(load(PREFIXES + text)) == ["code:text", "tag:text[]?"]


def test_constraints_order_and_annotations(load):
    stars, code, binding, who = load(
        PREFIXES
        + r""":Shape pagesight:records "one" ; sh:property
        [ sh:path :who ; sh:order 4 ; sh:maxCount 1 ; pagesight:type "person" ; pagesight:labels "by", "von" ] ,
        [ sh:path :stars ; sh:order 1 ; sh:datatype xsd:decimal ; sh:minInclusive 0 ; sh:maxExclusive 5 ] ,
        [ sh:path :code ; sh:order 2 ; sh:pattern "^[A-Z]\\d+$" ; sh:minCount 1 ; sh:maxCount 1 ] ,
        [ sh:path :binding ; sh:order 3 ; sh:in ("Hardback" :Paperback) ; sh:name "Cover type" ] ,
        [ sh:path [ sh:inversePath :cites ] ; pagesight:skip true ] ."""
    ).fields
    assert (stars.type, stars.min, 4.999 < stars.max < 5) == ("number", 0, True)
    assert (code.pattern, code.key) == (r"(?<!\w)([A-Z]\d+)(?!\w)", True)
    assert (binding.values, binding.labels) == (("Hardback", "Paperback"), ("Cover type",))
    assert (who.type, who.labels) == ("person", ("by", "von"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TWO_CLASSES, r"\(Book, Concert\); name one, as in .*schema.ttl#Book"),
        (":Book a owl:Class ; owl:imports :elsewhere .", "imports are not fetched"),
        (":title rdfs:domain :Book\n:a :b :c .", "line 5: not valid Turtle"),
        (":name rdfs:domain :Person . :knows rdfs:domain :Person ; rdfs:range :Person .", "'knows' .* its own class"),
        (":length rdfs:domain :Film ; rdfs:range xsd:duration .", "xsd:duration, which no field type reads"),
        (":by rdfs:domain :Film ; rdfs:range [ owl:unionOf (:A :B) ] .", "union"),
        (":S sh:property [ sh:path (:a :b) ] .", "not a single property"),
        (":S sh:property [ sh:path :a ; sh:or ([ sh:datatype xsd:date ]) ] .", "uses sh:or"),
        (':S sh:property [ sh:path :a ; sh:maxCount "few" ] .', "must be a number"),
        (':S sh:property [ sh:path :a ; pagesight:type "persn" ] .', "did you mean 'person'"),
    ],
)
def test_what_cannot_be_expressed_gives_one_line_with_a_remedy(load, text, message):
    with pytest.raises(SchemaError, match=message) as caught:
        load(PREFIXES + text)
    assert "\n" not in str(caught.value)
    assert "; " in str(caught.value)


def test_a_class_is_chosen_after_the_file_name(load):
    assert outline(load(PREFIXES + TWO_CLASSES, fragment="#Concert")) == ["venue:place"]
    with pytest.raises(SchemaError, match="did you mean 'Concert'"):
        load(PREFIXES + TWO_CLASSES, fragment="#Consert")


def test_a_remote_context_is_not_fetched(load):
    with pytest.raises(SchemaError, match="nothing is fetched; copy the context"):
        load('{"@context": "https://context.invalid/terms", "@id": "a"}', "schema.jsonld")
