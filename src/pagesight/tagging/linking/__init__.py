"""Names → resources of a knowledge base: DBpedia through Spotlight, or any other through a file of labels."""
