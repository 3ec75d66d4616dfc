"""Judging a machine on points that it has not seen."""
