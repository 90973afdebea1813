"""Lists with a running balance, such as bank statements."""
