"""What identifies this program, for deciding whether derived data is its own."""

from functools import cache
from pathlib import Path

from store import stamps

PACKAGES = ("jobs", "models", "render", "store", "templates")


@cache
def program_digest() -> str:
    """Of the files themselves: installs from git differ while the version number stays."""
    root = Path(__file__).parents[1]
    paths = sorted(path for package in PACKAGES for path in (root / package).rglob("*.*"))
    return stamps.digest([path.read_bytes() for path in paths if path.suffix != ".pyc"])
