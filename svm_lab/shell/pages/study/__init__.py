"""The four steps of the Your data page."""
