"""Where the shipped files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel holds the weights inside the package; a checkout holds them beside it.
WEIGHTS = _PACKAGE / "weights" if (_PACKAGE / "weights").is_dir() else _PACKAGE.parent / "weights"
LISTS = WEIGHTS / "lists"
