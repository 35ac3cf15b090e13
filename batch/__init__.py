"""Tags whole files through a Beam pipeline: `python -m batch.run`. See docs/batch.md.

`Tag`, the tagging step for pipelines of your own, is the only public name.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from batch.transform import Tag

__all__ = ["Tag"]


def __getattr__(name: str) -> Any:
    """Beam is imported on first use, so `--help` answers at once."""
    if name != "Tag":
        raise AttributeError(f"module 'batch' has no attribute {name!r}")
    from batch.transform import Tag

    return Tag
