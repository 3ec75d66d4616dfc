"""Learning machines, each a short reduction to the dual problem."""
