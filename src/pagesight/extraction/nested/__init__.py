"""Documents that are both one thing and a list: lists within a record, and rows that share a header."""
