"""Matches → records: typed values, objects, links and pictures."""
