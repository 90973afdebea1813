"""Fitting the choice of an article's body."""
