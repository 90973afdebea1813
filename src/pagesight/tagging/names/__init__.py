"""Taggers for the names of people, organisations and places, from shape and word lists alone."""

from pagesight.tagging.names.persons import tag_persons
from pagesight.tagging.names.proper import tag_organizations, tag_places

__all__ = ["tag_organizations", "tag_persons", "tag_places"]
