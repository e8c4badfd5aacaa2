"""Text files as people really save them, read within a limit."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import printable

STDIN = "-"
BINARY = "this is a binary file, such as a picture: save it as plain text, in UTF-8"


def display_name(name: str) -> str:
    """Return what a message calls a file."""
    return "standard input" if name == STDIN else printable(name)


def decode_unicode(data: bytes) -> str:
    """Return the text in UTF-8, UTF-16 or UTF-32, with or without a byte order mark.

    A byte of a code page stays as a lone surrogate, which ``printable`` shows as ``\\xe9``. It
    spoils no title, and a reader that meets it in its data can name the cause.
    """
    from json import detect_encoding  # here, so that the sliding puzzle starts without it

    return data.decode(detect_encoding(data), "surrogateescape")


def read_text(name: str, limit: int, decoder: Callable[[bytes], str] = decode_unicode) -> str:
    """Read a file, or standard input for ``-``, as text whose lines end in ``\\n``.

    Raises OSError if it cannot be opened, and PuzzleError if it is binary or longer than
    ``limit`` bytes.
    """
    with open_bytes(name) as file:
        data = file.read(limit + 1)
    check_length(name, len(data), limit)
    try:
        text = decoder(data)
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise PuzzleError(f"{display_name(name)}: {BINARY}")
    if "\r" in text:  # CR CR LF is CRLF that was converted twice
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a")  # how DOS ends a file


def check_length(name: str, length: int, limit: int) -> None:
    if length > limit:
        raise PuzzleError(f"{display_name(name)}: too large: the limit is {limit:,} bytes")


def open_bytes(name: str) -> AbstractContextManager[BinaryIO]:
    """Return the open file, or standard input for ``-``, which is then left open."""
    if not name:
        raise PuzzleError("the file name is empty")
    if "\0" in name:
        raise PuzzleError(f"{printable(name)}: a file name cannot hold a NUL character")
    if name == STDIN:
        if sys.stdin is None:
            raise PuzzleError("standard input is closed")
        return nullcontext(sys.stdin.buffer)
    if os.path.isdir(name):  # Windows would say that permission is denied
        raise IsADirectoryError(errno.EISDIR, "this is a folder, not a file", name)
    return open(name, "rb")
