"""Support vector machines in numpy: kernels, an exact solver and the classical bounds."""

from svm_core.errors import InvalidInput, NotSeparable
from svm_core.kernels.base import Kernel
from svm_core.kernels.vector import RBF, Linear, Polynomial, Sigmoid
from svm_core.machines.classifier import SVC
from svm_core.selection import leave_one_out
from svm_core.theory.bounds import vc_confidence

__all__ = [
    "RBF",
    "SVC",
    "InvalidInput",
    "Kernel",
    "Linear",
    "NotSeparable",
    "Polynomial",
    "Sigmoid",
    "leave_one_out",
    "vc_confidence",
]
