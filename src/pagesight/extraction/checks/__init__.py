"""A schema's `checks`: judging records by them, and choosing the reading that meets them."""
