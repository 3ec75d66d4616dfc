"""The product around the mathematics: scenes, pictures, pages and commands."""
