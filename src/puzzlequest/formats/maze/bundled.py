"""The mazes that come with the package."""

import os

# os.path, because pathlib and importlib.resources would each slow the start of a game.
_PACKAGE = os.path.abspath(os.path.join(__file__, os.pardir, os.pardir, os.pardir))
_INSTALLED = os.path.join(_PACKAGE, "mazes")
_IN_CHECKOUT = os.path.join(os.path.dirname(os.path.dirname(_PACKAGE)), "mazes")
_FOLDER = _INSTALLED if os.path.isdir(_INSTALLED) else _IN_CHECKOUT


def bundled_names() -> list[str]:
    return sorted(name for name in os.listdir(_FOLDER) if name.endswith(".txt"))


def bundled_files() -> dict[str, bytes]:
    from pathlib import Path

    return {name: Path(_FOLDER, name).read_bytes() for name in bundled_names()}


def bundled_path(name: str) -> str | None:
    """Return the path of the bundled maze with that name, or None if a file here has the name."""
    file = name.removesuffix(".txt") + ".txt"
    if file in bundled_names() and (os.path.isdir(name) or not os.path.lexists(name)):
        return os.path.join(_FOLDER, file)
    return None
