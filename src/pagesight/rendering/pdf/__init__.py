"""Reads the text, shapes, images and links of a PDF with PDFium."""
