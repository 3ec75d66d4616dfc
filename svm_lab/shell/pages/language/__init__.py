"""The Text, Strings and Trees pages."""
