"""What a page offers, with no schema: groups of like entries. Several proposers offer them, and none decides."""
