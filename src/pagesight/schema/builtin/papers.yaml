version: 1
name: papers
description: The papers of a proceedings volume, a programme or a publication list
class: bibo:Article
fields:
  title:
    type: title
    labels: [paper, paper title]
    not_labels: [preface, foreword, front matter, Vorwort, préface]
    property: dcterms:title
  authors:
    type: person
    many: true
    labels: [author, author(s), by]
    property: ["dcterms:creator", "foaf:name"]
    class: foaf:Person
  pages: {type: range, optional: true, labels: [page, pp], property: "bibo:pages"}
  section:
    type: heading
    shared: true
    optional: true
    labels: [session, track]
    not_labels: [contents, table of contents, accepted papers, papers, program, programme]
    property: ["swc:relatedToEvent", "rdfs:label"]
    class: swc:SessionEvent
