"""Text files as people really save them, read within a limit."""

import codecs
import errno
import os
import sys
from typing import BinaryIO

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import printable

STDIN = "-"
_HEAD = 4096  # bytes, enough to tell text from binary
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark starts the same
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = frozenset(map(chr, range(32))) - frozenset("\t\n\v\f\r\x1a\x1b")


class UnreadableError(PuzzleError):
    """The input is no text, or is past its limit."""


def display_name(name: str) -> str:
    """Name a file in a message."""
    return "standard input" if name == STDIN else printable(name)


def read_text(name: str, limit: int) -> str:
    """Read a file, or standard input for ``-``, as text whose lines end in ``\\n``.

    Raises OSError if it cannot be opened, and UnreadableError, without reading it all, if it
    is binary or longer than ``limit`` bytes.
    """
    if not name:
        raise UnreadableError("the file name is empty")
    if "\0" in name:
        raise UnreadableError(f"{printable(name)}: a file name cannot hold a NUL character")
    if name == STDIN:
        if sys.stdin is None:
            raise UnreadableError("standard input is closed")
        return _read(sys.stdin.buffer, name, limit)
    if os.path.isdir(name):  # Windows would say that permission is denied
        raise IsADirectoryError(errno.EISDIR, "this is a folder, not a file", name)
    with open(name, "rb") as file:
        if os.fstat(file.fileno()).st_size > limit:
            raise _too_long(name, limit)
        return _read(file, name, limit)


def _too_long(name: str, limit: int) -> UnreadableError:
    """Say that the input is past its limit."""
    return UnreadableError(f"{display_name(name)}: too large: the limit is {limit:,} bytes")


def _read(stream: BinaryIO, name: str, limit: int) -> str:
    """Read a stream to its end, or to the first sign that it is no use."""
    binary = f"{display_name(name)}: this is a binary file: save it as plain text"
    data = bytearray(head := stream.read(_HEAD))
    wide = _wide_encoding(head)
    if sum(map(head.decode(wide or "latin-1", "replace").count, _CONTROLS)) > len(head) // 50 + 1:
        raise UnreadableError(binary)
    # A short read is the end: a terminal would wait for more if it were asked again.
    size = _HEAD
    while len(head) == size and len(data) <= limit and (wide or 0 not in head):
        size = min(len(data), limit + 1 - len(data))
        data += (head := stream.read(size))
    if len(data) > limit:
        raise _too_long(name, limit)
    text = data.decode(wide, "replace") if wide else _decode_narrow(data)
    if "\0" in text:
        raise UnreadableError(binary)
    if "\r" in text:  # CR CR LF is CRLF that was converted twice
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a")  # how DOS ends a file


def _wide_encoding(head: bytes) -> str | None:
    """Recognise UTF-16 or UTF-32 by its mark, or UTF-16 by the zero half of its characters."""
    for mark, encoding in _BOMS:
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 8 and not min(even, odd):
        return "utf-16-be" if even else "utf-16-le"
    return None


def _decode_narrow(data: bytearray) -> str:
    """Decode UTF-8, else the Western code page of Windows."""
    try:
        return data.decode("utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
