"""Writing a folder again without losing a teacher's edits.

We keep a checksum of each file that we write. A file that still has it is ours to replace or
remove, and any other is the teacher's.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

Checksums = dict[str, list[str]]
"""By each file's path in the folder, its checksum as we wrote it, then that of what it replaced."""


class Update(NamedTuple):
    """How to give a folder new files, and remove those of ours that are no longer among them."""

    changes: dict[Path, bytes | Path | None]
    """What ``write_files`` is to do."""
    checksums: Checksums
    """Those to keep for the next time."""
    edited: list[str]
    """The teacher's files that are in the place of a new one. They are not among the changes."""


def update_of(
    folder: Path, files: Mapping[str, bytes | Path], before: Checksums, *, force: bool = False
) -> Update:
    """Compare a folder with what it should hold. With ``force``, edited files are replaced too."""
    update = Update({}, {}, [])
    for name, content in files.items():
        ours, found, new = before.get(name, []), checksum(folder / name), checksum(content)
        if found == new:  # if the teacher made it so, it stays theirs
            update.checksums[name] = [new] if new in ours else ours
        elif force or not found or found in ours:
            update.checksums[name] = [new, found] if found else [new]
            update.changes[folder / name] = content
        else:
            update.checksums[name] = ours
            update.edited.append(name)
    for name, ours in before.items():
        if name not in files and checksum(folder / name) in ours:
            update.checksums[name] = ours  # in case this run is killed before it has gone
            update.changes[folder / name] = None
    return update


def checksum(content: bytes | Path) -> str:
    """Return the SHA-256 of some bytes or of a file, or nothing if there is no such file."""
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    if not content.is_file():
        return ""
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def repr_checksum(value: object) -> str:
    return checksum(ascii(value).encode())
