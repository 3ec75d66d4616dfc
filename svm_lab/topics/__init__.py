"""A folder for each page: its state, its views, and its steps with their text."""
