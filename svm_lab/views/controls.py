"""The live controls of a Scene, described for the canvas. Each names the field that it sets."""

from typing import Any

from svm_lab.scenes.scene import KERNELS, LIMITS, Scene
from svm_lab.views.layers import LAYERS, applicable
from svm_lab.views.wording import number, symbol

# In the slider's own units: powers of ten for a logarithmic one.
STEPS = {"C": 0.05, "gamma": 0.05, "degree": 1, "coef0": 0.1}
LOGARITHMIC = ("C", "gamma")


def controls(scene: Scene) -> list[dict[str, Any]]:
    learner = scene.learner
    kernels = {
        "type": "choice",
        "name": "kernel",
        "label": "Kernel",
        "path": ["learner", "kernel"],
        "options": [
            {"value": name, "label": choice.title, "clips": choice.sliders}
            for name, choice in KERNELS.items()
        ],
    }
    layers = {
        "type": "checklist",
        "name": "layers",
        "label": "Layers",
        "path": ["view", "layers"],
        "options": [
            {
                "value": name,
                "label": layer.title,
                "key": layer.key,
                "help": layer.help,
                "samples": layer.samples,
            }
            for name, layer in ((name, LAYERS[name]) for name in applicable([scene]))
        ],
    }
    hard = {"label": "hard margin", "path": ["learner", "hard"]}
    sliders = [_slider(scene, name) for name in KERNELS[learner.kernel].parameters]
    return [kernels, _slider(scene, "C") | {"infinite": hard}, *sliders, layers]


def hints(scene: Scene) -> dict[str, str]:
    """Text beside a slider, by its name."""
    sigma = scene.learner.build_kernel().length_scale
    return {"gamma": f"σ = {number(sigma)}"} if sigma < float("inf") else {}


def _slider(scene: Scene, name: str) -> dict[str, Any]:
    return {
        "type": "slider",
        "name": name,
        "label": symbol(name),
        "path": ["learner", name],
        "reach": KERNELS[scene.learner.kernel].slider(name),
        "limits": LIMITS[name],
        "step": STEPS[name],
        "logarithmic": name in LOGARITHMIC,
    }
