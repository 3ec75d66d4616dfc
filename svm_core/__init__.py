"""Support vector machines in numpy: kernels, an exact solver and the classical bounds."""

from svm_core.errors import InvalidInput, NotConverged, NotSeparable
from svm_core.kernels.base import Kernel
from svm_core.kernels.diffusion import CategoricalDiffusion, InformationDiffusion
from svm_core.kernels.given import Precomputed
from svm_core.kernels.items import Normalized
from svm_core.kernels.strings import Subsequence, Substring
from svm_core.kernels.trees import SubsetTree
from svm_core.kernels.vector import RBF, Linear, Polynomial, Sigmoid
from svm_core.machines.linear import LinearSVC, LinearSVR
from svm_core.machines.one_class import OneClassSVM
from svm_core.machines.ranking import RankSVM
from svm_core.machines.regression import SVR, NuSVR
from svm_core.machines.svc import SVC, NuSVC
from svm_core.selection.held_out import leave_one_out
from svm_core.selection.search import grid_search
from svm_core.simple import simple_smo
from svm_core.theory.bounds import vc_confidence

__all__ = [
    "RBF",
    "SVC",
    "SVR",
    "CategoricalDiffusion",
    "InformationDiffusion",
    "InvalidInput",
    "Kernel",
    "Linear",
    "LinearSVC",
    "LinearSVR",
    "Normalized",
    "NotConverged",
    "NotSeparable",
    "NuSVC",
    "NuSVR",
    "OneClassSVM",
    "Polynomial",
    "Precomputed",
    "RankSVM",
    "Sigmoid",
    "Subsequence",
    "SubsetTree",
    "Substring",
    "grid_search",
    "leave_one_out",
    "simple_smo",
    "vc_confidence",
]
