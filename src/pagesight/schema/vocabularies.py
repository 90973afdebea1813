"""The RDF prefixes that a schema may use without declaring them."""

OWN = "urn:pagesight:"
PREFIXES = {
    "bibo": "http://purl.org/ontology/bibo/",
    "dbo": "http://dbpedia.org/ontology/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "pagesight": OWN,
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "sh": "http://www.w3.org/ns/shacl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "swc": "http://data.semanticweb.org/ns/swc/ontology#",
    "time": "http://www.w3.org/2006/time#",
    "transit": "http://vocab.org/transit/terms/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
