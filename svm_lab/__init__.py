"""The product around the mathematics: scenes, pictures, pages and commands.

For a notebook it offers `plot`, `link` and `check_solution`.
"""

import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["check_solution", "link", "plot"]

# The pages and commands say in their own words when one of their fits did not converge.
warnings.filterwarnings("ignore", ".* did not converge, ", module=r"svm_lab\.")

if TYPE_CHECKING:
    from svm_lab.notebook.checker import check_solution
    from svm_lab.notebook.links import link
    from svm_lab.notebook.plots import plot
else:
    _MODULES = {"check_solution": "checker", "link": "links", "plot": "plots"}

    def __getattr__(name: str) -> Any:
        """They load when they are used, so that the app and the site do not pay for them."""
        if name not in _MODULES:
            raise AttributeError(f"module 'svm_lab' has no attribute {name!r}")
        return getattr(import_module(f"svm_lab.notebook.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
