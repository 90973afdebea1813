"""What each field might be: the spans of a page that its type, pattern and labels allow."""
