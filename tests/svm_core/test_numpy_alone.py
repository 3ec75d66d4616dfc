"""The engine runs where numpy is all there is, as in a browser."""

import subprocess
import sys

EVERY_MACHINE = """
import importlib, pkgutil, sys

class NumpyAlone:
    def find_spec(self, name, path, target=None):
        if name.split(".")[0] not in {"numpy", "svm_core", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(name)

import numpy as np
sys.meta_path.insert(0, NumpyAlone())
import svm_core
from svm_core import *

for module in pkgutil.walk_packages(svm_core.__path__, "svm_core."):
    importlib.import_module(module.name)

X, y = np.random.RandomState(0).rand(120, 8), np.arange(120)
fits = [
    *(SVC(k).fit(X[:, :2], y % 2) for k in (Linear(), Polynomial(), RBF(), Sigmoid())),
    SVC(RBF(1e5), C=np.inf).fit(X, y % 2),
    SVC(probability=True).fit(X, y % 3),
    SVC(multiclass="ova").fit(X, y % 3),
    SVC(Normalized(Subsequence())).fit(["cat", "cart", "dog", "dig"], [0, 0, 1, 1]),
    SVC().fit(X, y % 45),
    NuSVC().fit(X, y % 3),
    OneClassSVM(Linear() + 2 * RBF()).fit(X),
    SVC(Precomputed()).set_params(C=2).fit(X @ X.T, y % 2),
    SVR().fit(X, y),
    RankSVM().fit(X[:12], y[:12]),
]
assert all(fit.converged_ for fit in fits)
assert len(leave_one_out(SVC(), X[:20], y[:20] % 2)) == 20
assert grid_search(X, y % 2, [1], [2]).best == (1, 2)
"""


def test_every_machine_fits_with_every_other_library_blocked():
    run = subprocess.run([sys.executable, "-c", EVERY_MACHINE], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
