"""From text to typed spans with a support, and from spans to values."""
