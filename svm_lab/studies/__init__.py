"""A study of a table: prepare, tune and evaluate. Nothing here is stored or shared."""
