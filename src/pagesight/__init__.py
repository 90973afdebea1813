"""Typed records from any web page or PDF, given only a schema."""
