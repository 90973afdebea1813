"""Results against the user's own right answers. Each kind of result has a package here."""
