"""The one dual problem that every machine reduces to, and the method that solves it."""
