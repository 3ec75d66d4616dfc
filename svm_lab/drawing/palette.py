"""The look of every role, for all painters. Sizes are in pixels on a plane 650 pixels wide."""

from dataclasses import dataclass

REFERENCE_WIDTH = 650

# Okabe–Ito hues, which colour-blind readers can tell apart. Classes also differ in shape.
LIGHT = {
    "ink": "#1B1F27",
    "paper": "#FFFFFF",
    "faint": "#8A909B",
    "class-0": "#E69F00",
    "class-1": "#0072B2",
    "edge-0": "#7A5200",
    "edge-1": "#003F63",
    "tint-0": "#E69F00",
    "tint-1": "#2E8FD0",
    "truth": "#007F5C",
    "alert": "#B8348A",
}
DARK = LIGHT | {
    "ink": "#F3F5F8",
    "paper": "#0E1117",
    "class-1": "#56B4E9",
    "edge-0": "#0E1117",
    "edge-1": "#0E1117",
    "tint-0": "#B87A00",
    "tint-1": "#2A7FC0",
    "truth": "#35D6A4",
    "alert": "#F58FCB",
}
GREY = LIGHT | {
    "ink": "#000000",
    "faint": "#808080",
    "class-0": "#FFFFFF",
    "class-1": "#4A4A4A",
    "edge-0": "#000000",
    "edge-1": "#000000",
    "tint-0": "#F2F2F2",
    "tint-1": "#777777",
    "truth": "#555555",
    "alert": "#000000",
}

# Outlines around the origin, with y upwards. A marker that is not listed is a circle.
MARKER_OUTLINES: dict[str, list[list[tuple[float, float]]]] = {
    "triangle": [[(0, 1.3), (-1.15, -0.7), (1.15, -0.7), (0, 1.3)]],
    "cross": [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]],
    "diamond": [[(0, 1.3), (-1, 0), (0, -1.3), (1, 0), (0, 1.3)]],
}


@dataclass(frozen=True)
class Style:
    stroke: str | None = None  # colours are keys of the tables above
    fill: str | None = None
    width: float = 1.0
    opacity: float = 1.0
    dash: tuple[float, ...] = ()
    marker: str | None = None
    size: float = 0.0  # a marker's radius, or a label's font size


def _class_styles(k: int, marker: str) -> dict[str, Style]:
    return {
        f"class-{k}": Style(f"edge-{k}", f"class-{k}", marker=marker, size=5.2),
        f"test-{k}": Style(f"edge-{k}", f"class-{k}", 0.5, 0.6, marker=marker, size=2.4),
        f"region-{k}": Style(fill=f"tint-{k}", opacity=0.12),
        f"shade-{k}": Style(fill=f"tint-{k}", opacity=0.06),  # these pile up as |f| grows
        f"hull-{k}": Style("ink", f"tint-{k}", 1.2, 0.3),
    }


STYLES = {
    **_class_styles(0, "triangle"),
    **_class_styles(1, "circle"),
    "boundary": Style("ink", width=3),
    "margin": Style("ink", width=1.4, dash=(7, 5)),
    "bayes": Style("truth", width=3, dash=(3, 4)),
    "slack": Style("alert", width=1.8),
    "free": Style("ink", width=2.2, marker="circle", size=13),
    "bound": Style("ink", width=1.3, dash=(2.5, 2.5), marker="circle", size=13),
    "error": Style("alert", width=2.2, marker="cross", size=7),
    "witness": Style("paper", "alert", 1.5, marker="diamond", size=11),
    "ghost": Style("faint", width=4),
    "origin": Style(fill="ink", marker="circle", size=2.5),
    "guide": Style("ink", width=1, dash=(2, 3)),
    "measure": Style("ink", width=1.5),
    "vector": Style("alert", width=3),
    "reach": Style("alert", width=2.2),
    "label": Style(fill="ink", size=17),
}
