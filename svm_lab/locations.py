"""Where `app.py`, `pages/` and `datasets/` are: in the package if installed, else beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
DATASETS = APP_ROOT / "datasets"
BROWSER = _PACKAGE / "canvas" / "browser"
LOOKS = _PACKAGE / "shell" / "looks"  # of Streamlit's own parts
ROOM_PAGE = _PACKAGE / "room" / "page.html"
LICENCE = APP_ROOT / "LICENSE"
MATHS_LICENCE = BROWSER / "maths-licence.txt"
