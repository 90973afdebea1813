"""Cross tables: every printed value is a record, and its other fields head its row, its column or its section."""
