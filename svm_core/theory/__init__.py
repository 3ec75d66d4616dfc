"""What can be proved about a machine from its training data alone."""
