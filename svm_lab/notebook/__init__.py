"""What a student calls from a notebook: a picture, a link, and a check of their own solver."""
