"""Rows, pictures and reports: results in the forms in which they leave Pagesight."""
