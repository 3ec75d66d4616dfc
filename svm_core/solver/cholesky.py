"""R = L⁻¹ for K = LLᵀ. numpy can factor K, but has no routine that solves with a triangle."""

from collections.abc import Callable

import numpy as np

from svm_core.arrays import Matrix, Vector

LARGEST_BORDERED, LARGEST_INVERTED, LARGEST_COPIED, STRIP = 60, 100, 500, 80  # rows

Product = Callable[[Vector], Vector]


def inverse_factor(K: Matrix) -> Matrix:
    """Rᵀ. The factor of [K I; I cI] is [L 0; Rᵀ …] for any large c, so one call can give it."""
    if (m := len(K)) > LARGEST_BORDERED:
        return _inverted(_factor(K).T)
    bordered = np.zeros((2 * m, 2 * m))
    top, bottom = bordered.reshape(2, -1)
    bordered[:m, :m], top[m :: 2 * m + 1], bottom[m :: 2 * m + 1] = K, 1, 1e200
    return _factor(bordered)[m:, :m]


def inverse_factor_products(K: Matrix) -> tuple[Product, Product]:
    """v ↦ Rv and v ↦ Rᵀv, without forming R. If it succeeds, it may have overwritten K."""
    return _solvers(_factor(K) if len(K) <= LARGEST_COPIED else _factor_in_place(K))


def _factor(K: Matrix) -> Matrix:
    """L, from the upper half of K. LAPACK reads by columns, so the transpose is copied faster."""
    return np.asarray(np.linalg.cholesky(K.T), float)


def _factor_in_place(K: Matrix) -> Matrix:
    """numpy would make two copies of K. So L is built below the diagonal, a strip at a time."""
    corners: list[tuple[slice, Matrix]] = []
    for first in range(0, len(K), STRIP):
        own, below = slice(first, first + STRIP), slice(first + STRIP, None)
        strip = K[own, first:] - K[own, :first] @ K[first:, :first].T
        try:
            corner = _factor(strip[:, :STRIP])
        except np.linalg.LinAlgError:
            for done, _ in corners:  # the caller will mend K and try again
                K[done.stop :, done] = K[done, done.stop :].T
            raise
        K[below, own] = np.linalg.solve(corner, strip[:, STRIP:]).T
        corners.append((own, corner))
    for own, corner in corners:
        K[own, own], K[own, own.stop :] = corner, 0
    return K


def _inverted(U: Matrix) -> Matrix:
    """[A B; 0 D]⁻¹ = [A⁻¹ −A⁻¹BD⁻¹; 0 D⁻¹]. numpy's own inverse makes no use of the 0."""
    if len(U) <= 32:
        return np.asarray(np.linalg.inv(U), float)
    half, inverse = len(U) // 2, np.zeros(U.shape)
    inverse[:half, :half] = A = _inverted(U[:half, :half])
    inverse[half:, half:] = D = _inverted(U[half:, half:])
    inverse[:half, half:] = -A.dot(U[:half, half:]).dot(D)
    return inverse


def _solvers(L: Matrix) -> tuple[Product, Product]:
    """Substitution by halves, with L = [A 0; B D]."""
    if len(L) <= LARGEST_INVERTED:
        Rt = _inverted(L.T)
        return Rt.T.dot, Rt.dot
    half = len(L) // 2
    B = L[half:, :half]
    (solve_A, solve_At), (solve_D, solve_Dt) = _solvers(L[:half, :half]), _solvers(L[half:, half:])

    def solve_L(v: Vector) -> Vector:
        top = solve_A(v[:half])
        return np.concatenate([top, solve_D(v[half:] - B @ top)])

    def solve_Lt(v: Vector) -> Vector:
        bottom = solve_Dt(v[half:])
        return np.concatenate([solve_At(v[:half] - bottom @ B), bottom])

    return solve_L, solve_Lt
