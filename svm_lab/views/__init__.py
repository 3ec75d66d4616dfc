"""Plain functions from a state to pictures, numbers and sentences."""
