"""Strokes of each digit in its common styles, and the same as an unsteady hand would draw them.

A model wrote the outlines. Strokes are parted by |, and those that begin with ~ are curved.
"""

import numpy as np
from scipy.interpolate import make_interp_spline

STYLES = {
    0: [
        "~50,10 28,28 26,68 50,90 73,68 73,28 50,10",
        "~58,12 34,22 22,60 42,90 72,72 78,32 52,10 42,18",
        "~50,10 18,35 22,74 52,90 82,64 78,26 50,10",
    ],
    1: ["50,10 50,90", "30,36 56,10 55,90", "34,26 52,10 52,90|32,90 72,90"],
    2: [
        "~27,30 46,10 70,24 58,56 26,90|26,90 78,89",
        "~30,22 52,10 68,30 50,62 28,86|~28,86 52,86 76,90",
        "~28,26 50,10 68,34 52,72 30,88 24,76 42,72 76,90",
    ],
    3: [
        "~28,20 52,10 68,26 45,47|~45,47 72,62 58,88 26,82",
        "28,10 70,10 44,44|~44,44 72,60 58,88 26,82",
        "~30,14 58,12 64,32 40,48|~40,48 68,58 64,82 28,90",
    ],
    4: [
        "62,90 62,10 22,66 80,66",
        "42,10 22,64 80,64|62,38 60,90",
        "30,10 26,55 76,55|66,10 65,90",
    ],
    5: [
        "72,10 34,10 30,45|~30,45 56,40 73,64 54,89 26,82",
        "34,12 32,46|~32,46 62,46 68,76 46,90 28,84|34,12 76,10",
        "~72,12 42,12 32,34 56,46 70,70 50,90 26,84",
    ],
    6: [
        "~64,10 38,30 27,66 48,90 71,72 56,51 29,64",
        "~54,10 34,42 32,78 54,90 72,72 56,56 34,72",
        "~70,16 48,12 28,46 34,84 62,86 70,60 48,48 28,60",
    ],
    7: [
        "24,10 76,10 42,90",
        "24,12 74,10 46,90|36,52 78,52",
        "26,22 26,11 74,10|~74,10 58,46 48,90",
    ],
    8: [
        "~66,18 48,10 31,25 50,48 70,72 50,90 29,73 50,48 67,26 62,14",
        "~50,10 32,28 50,46 68,28 50,10|~50,46 27,68 50,90 73,68 50,46",
        "~64,14 40,12 34,32 62,60 60,86 34,86 36,62 72,20",
    ],
    9: [
        "~70,22 50,10 29,28 46,48 70,30|~70,16 71,56 58,86 30,84",
        "~68,20 48,10 28,30 46,48 68,28|69,14 66,90",
        "~70,26 52,10 30,26 44,47 70,34|~70,22 64,58 46,90",
    ],
}
SCRIBBLES = [
    (),
    (((50, 50),),),
    (((0, 0),), ((100, 100),)),
    (((10, 50), (90, 50)),),
    (((0, 0), (0, 100)),),
    (((5, 5), (5, 5)),),
    (tuple((k * 37 % 101, k * k % 101) for k in range(600)),),
]


def _stroke(text):
    corners = np.array([point.split(",") for point in text.lstrip("~").split()], dtype=float)
    along = np.r_[0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum()]
    curve = make_interp_spline(along, corners, k=min(3, len(corners) - 1) if text[0] == "~" else 1)
    return curve(np.union1d(along, np.arange(0, along[-1], 6)))


def _whole(strokes):
    return tuple(tuple(map(tuple, s.round().clip(0, 100).astype(int).tolist())) for s in strokes)


def neat(style):
    return _whole(map(_stroke, style.split("|")))


def unsteady(style, random):
    """At some size, width, slant and place, with a slow wobble and a tremor."""
    size, width = random.uniform(0.45, 0.9), random.uniform(0.75, 1.25)
    slant, tilt = random.uniform(-0.3, 0.1), random.uniform(-0.1, 0.1)
    shape = size * np.array([[width, tilt], [slant, 1]])
    middle, phase = random.uniform(44, 56, 2), random.uniform(0, 7, 2)

    def drawn(points):
        points = points + 2.5 * np.sin(points[:, ::-1] / 14 + phase)
        return (points - 50 + random.normal(0, 0.6, points.shape)) @ shape + middle

    return _whole(drawn(_stroke(text)) for text in style.split("|"))
