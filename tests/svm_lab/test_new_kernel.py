"""The recipe for a new kernel in docs/architecture.md."""

from dataclasses import dataclass

import numpy as np
from pytest import approx
from scipy.spatial.distance import cdist

from svm_core import Kernel
from svm_lab.scenes.fitting import fit
from svm_lab.scenes.scene import KERNELS, Data, KernelChoice, Learner, Scene
from svm_lab.views import figures, live


def test_a_new_kernel_needs_only_its_definition_and_one_line(monkeypatch):
    @dataclass(frozen=True)
    class Laplacian(Kernel):
        gamma: float

        def __call__(self, rows, columns):
            return np.exp(-self.gamma * cdist(rows, columns, "cityblock"))

    monkeypatch.setitem(KERNELS, "laplacian", KernelChoice("Laplacian", "", Laplacian))
    scene = Scene(Data(((-1, 0, 0), (1, 0, 1))), Learner("laplacian", C=100))
    frame = live.frame(scene, fit(scene), moving=False)
    assert [control["name"] for control in frame["controls"]] == ["kernel", "C", "gamma", "layers"]
    assert fit(scene).svc.alpha_ == approx(1 / (1 - np.exp(-2)))
    [boundary] = [mark for mark in figures.pictures(scene)[0].marks() if mark.role == "boundary"]
    assert boundary.vertices[:, 0] == approx(0, abs=1e-3)
