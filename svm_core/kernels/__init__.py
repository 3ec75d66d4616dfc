"""Kernels: small immutable values that turn two sets of points into a matrix."""
