"""What speaks for or against an option on a page about one thing, as rows of named features."""
