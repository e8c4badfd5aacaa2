"""Listing what was handed in, with each zip unpacked into a scratch folder within limits.

No path in a zip is followed: each of its folders gets a new scratch folder, and a link becomes
a plain file. What cannot be read becomes an entry with an error, so it costs only its owner.
"""

import errno
import os
import re
import shutil
import tempfile
import zlib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from puzzlequest.core.errors import PuzzleError
from puzzlequest.grading.code_pages import DOS, encoding_of
from puzzlequest.grading.course.download.entries import Entry, holds_clutter, is_clutter
from puzzlequest.grading.course.download.names import safe_name

MAX_DOWNLOAD = 4_000_000_000, 100_000
"""The bytes and the files in a zip that the user names, without those of the zips in it."""
MAX_HAND_IN = 100_000_000, 2_000
"""The same for a zip in a folder or a download, with those of the zips in it."""
MAX_FILE = 100_000_000
MAX_ZIP_DEPTH = 3
MAX_FOLDER_DEPTH = 20

_DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_ENCRYPTED = 0x41  # the flags for weak and for strong encryption
_UTF_8 = 0x800  # the flag for a name in UTF-8, which macOS does not set
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_Member = tuple[list[str], ZipInfo]


def list_path(name: str, scratch: Path) -> Entry:
    """Return the tree under a path that the user gave. Raises OSError if there is none."""
    path = Path(name)
    if not path.is_dir() and not path.is_file():
        reason = "not a regular file" if path.exists() else "no such file or folder"
        raise OSError(errno.ENOENT, reason, name)
    entry = Entry(os.path.basename(os.path.abspath(path)), path, str(path))
    if path.is_dir():
        return _listed(entry, scratch, depth=0) or entry
    return _opened(entry, scratch, depth=0)


def _listed(folder: Entry, scratch: Path, depth: int) -> Entry | None:
    """Return a folder on the disk with its children, or None if it is clutter in another."""
    try:
        names = sorted(os.listdir(folder.path))
    except OSError as error:
        return replace(folder, error=_reason(error))
    if depth and holds_clutter(names):
        return None
    children = []
    for path in (folder.path / name for name in names if not is_clutter(name)):
        child = Entry(path.name, path, str(path))
        if os.path.isfile(path):
            children.append(_opened(child, scratch, depth=1))
        elif not os.path.isdir(path):  # reading a pipe would block
            children.append(replace(child, error="it is no regular file"))
        elif depth and path.is_symlink():
            children.append(replace(child, error="it is a link to a folder"))
        elif depth == MAX_FOLDER_DEPTH:
            children.append(replace(child, error=f"it lies within {depth} other folders"))
        elif inner := _listed(child, scratch, depth + 1):
            children.append(inner)
    return replace(folder, children=tuple(children))


def _opened(file: Entry, scratch: Path, depth: int, counted: list[ZipInfo] | None = None) -> Entry:
    """Return an entry in which each zip has its children, or else its error.

    ``counted`` gains what is unpacked of one hand-in, whose inner zips share its limits.
    """
    if file.children is not None:
        children = (_opened(child, scratch, depth, counted) for child in file.children)
        return replace(file, children=tuple(children))
    if not file.is_zip or file.error:
        return file
    try:
        if depth > MAX_ZIP_DEPTH:
            raise PuzzleError(f"it lies within more than {MAX_ZIP_DEPTH} other zips")
        with ZipFile(file.path) as archive:
            members, counted = _members(archive), counted or []
            infos = [info for _, info in members]
            _check_limits(counted + infos, *(MAX_HAND_IN if depth else MAX_DOWNLOAD))
            counted += infos
            unpacked = _unpacked(archive, file, members, scratch)
    except (PuzzleError, OSError, *_DAMAGE) as error:
        return replace(file, error=_reason(error))
    return _opened(unpacked, scratch, depth + 1, counted if depth else None)


def _check_limits(infos: list[ZipInfo], max_size: int, max_files: int) -> None:
    size = sum(info.file_size for info in infos if info.file_size <= MAX_FILE)
    if size > max_size:
        raise PuzzleError(f"that unpacks to {size:,} bytes, and the limit is {max_size:,}")
    if (count := len(infos)) > max_files:
        raise PuzzleError(f"that has {count:,} files and folders, and the limit is {max_files:,}")


def _names(archive: ZipFile) -> dict[ZipInfo, str]:
    """Return each member's path. A byte of an unknown code page stays as a lone surrogate."""
    names = {info: info.filename for info in archive.infolist()}
    unstated = {
        info: info.orig_filename.encode(DOS)  # which is how zipfile read it
        for info in names
        # From Python 3.12 the two names differ where the zip has a second one in Unicode.
        if not info.flag_bits & _UTF_8 and ZipInfo(info.orig_filename).filename == info.filename
    }
    encoding = encoding_of(b"/".join(unstated.values()).replace(b"\0", b""), DOS) or "ascii"
    return names | {info: raw.decode(encoding, "surrogateescape") for info, raw in unstated.items()}


def _members(archive: ZipFile) -> list[_Member]:
    """Return the files and folders that are no clutter, each with the names on its path."""
    members, names = [], defaultdict(set)
    for info, path in _names(archive).items():
        parts = [part for part in re.split(r"[/\\]", path) if part.strip(".")]
        parts[MAX_FOLDER_DEPTH:-1] = []
        members.append((parts, info))
        for at, part in enumerate(parts):
            names[tuple(parts[:at])].add(part)
    marked = {folder for folder in names if holds_clutter(names[folder])}
    return [
        (parts, info)
        for parts, info in members
        if parts
        and not any(is_clutter(p) or tuple(parts[: at + 1]) in marked for at, p in enumerate(parts))
    ]


def _unpacked(archive: ZipFile, folder: Entry, members: list[_Member], scratch: Path) -> Entry:
    """Return a zip, or a folder in it, with its children."""
    place = Path(tempfile.mkdtemp(dir=scratch))
    children, subfolders = [], defaultdict[str, list[_Member]](list)
    for (name, *rest), info in members:
        if rest or info.filename.endswith(("/", "\\")):
            subfolders[name].extend([(rest, info)] if rest else [])
            continue
        if (path := place / safe_name(name)).exists():  # a twin, at least on this disk
            path = Path(tempfile.mkdtemp(dir=place), path.name)
        shown, error = os.path.join(folder.shown, name), _extract(archive, info, path)
        children.append(Entry(name, path, shown, error=error))
    for name, inside in subfolders.items():
        subfolder = Entry(name, place / safe_name(name), os.path.join(folder.shown, name))
        children.append(_unpacked(archive, subfolder, inside, scratch))
    return replace(folder, children=tuple(sorted(children, key=lambda child: child.name)))


def _extract(archive: ZipFile, info: ZipInfo, path: Path) -> str:
    """Write one file of a zip. Return why that could not be done, or nothing."""
    if info.file_size > MAX_FILE:
        return f"it is larger than {MAX_FILE:,} bytes"
    if info.flag_bits & _ENCRYPTED:
        return "it needs a password"
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile bounds no other's memory
        return "it is compressed by another method than Deflate"
    try:
        with archive.open(info) as packed, path.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)  # zipfile stops at the size that was stated
    except (OSError, *_DAMAGE) as error:
        path.unlink(missing_ok=True)
        return _reason(error)
    return ""


def _reason(error: Exception) -> str:
    """Return what is wrong with a file. A full disk is no student's fault, and is raised."""
    if isinstance(error, OSError) and error.errno in _DISK_FULL:
        raise error
    if isinstance(error, PuzzleError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return "it is damaged, or no zip"
