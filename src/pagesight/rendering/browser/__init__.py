"""Drives Chromium: a document in, a snapshot of its layout out."""
