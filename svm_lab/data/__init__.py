"""Data that comes from files or goes into them."""
