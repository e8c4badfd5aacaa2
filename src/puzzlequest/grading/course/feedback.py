"""Feedback as one zip, in the form in which a course system takes it and hands it on."""

import io
import json
import tokenize
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from puzzlequest.formats.plain import printable
from puzzlequest.grading.course.download.hand_ins import MOODLE, HandIn
from puzzlequest.grading.submissions import is_python

_PAGE = "feedback.html"
_UNIX = 3


def feedback_file(
    hand_in: HandIn, program: str, page: bytes, report: str
) -> tuple[str, bytes] | None:
    """Return the name and the content of a file for Canvas or Moodle, or None if none suits.

    ``program`` names the marked file, if it is text. ``page`` is HTML, and ``report`` text.
    """
    if hand_in.layout == MOODLE:
        start = hand_in.feedback_names.get("")
        return (start + _PAGE, page) if start else None
    # Canvas renames feedback after one of the student's attachments, so it must be of its kind.
    marked = program.partition("/")[0]
    for name in sorted(hand_in.feedback_names, key=lambda name: (name != marked, name)):
        ending = PurePosixPath(name).suffix.lower()
        if is_python(name) or name == program:
            code = hand_in.readable[name].read_bytes() if name == program else b""
            content = _with_comments(code, report)
        elif ending == ".zip":
            content = zipped({_PAGE: page})
        elif ending == ".ipynb":
            content = _notebook(report)
        elif ending in (".html", ".htm"):
            content = page
        elif ending in (".txt", ".md"):
            content = report.encode(errors="backslashreplace")
        else:
            continue
        return f"{hand_in.feedback_names[name]}_feedback{ending}", content
    return None


def _with_comments(code: bytes, report: str) -> bytes:
    """Return a program with the report after it, so that the report's line numbers hold."""
    encoding = tokenize.detect_encoding(io.BytesIO(code).readline)[0].removesuffix("-sig")
    # Python looks for an encoding's name in a comment on the first two lines.
    lines = ["", "", *(f"# {printable(line)}".rstrip() for line in report.splitlines()), ""]
    line_end = "\r\n" if b"\r\n" in code else "\n"
    return code + line_end.join(lines).encode(encoding, "backslashreplace")


def _notebook(report: str) -> bytes:
    cell = {"cell_type": "raw", "metadata": {}, "source": report}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook).encode()


def zipped(files: Mapping[str, bytes], scripts: Collection[str] = ()) -> bytes:
    """Return a zip of the files, in which the scripts can be run."""
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            add_to_zip(archive, name, content, is_script=name in scripts)
    return packed.getvalue()


def add_to_zip(archive: ZipFile, name: str, content: bytes, *, is_script: bool = False) -> None:
    """Add a file without a date, so that the zip is the same whenever its files are."""
    info = ZipInfo(name.encode(errors="replace").decode())  # the name may be no text
    info.create_system = _UNIX  # or the mode would not count in a zip made on Windows
    info.external_attr = (0o100755 if is_script else 0o100644) << 16
    archive.writestr(info, content, ZIP_DEFLATED)
