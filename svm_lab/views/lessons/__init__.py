"""The lessons. Each step is a function from a state to an Exhibit, listed in `catalogue.py`."""
