"""Turns a snapshot of a web page into boxes, with no browser."""
