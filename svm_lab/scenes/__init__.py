"""What a user has chosen: its type, its stored forms, and its fit."""
