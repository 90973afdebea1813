"""The records of a list: which group, and which of its columns for each field."""
