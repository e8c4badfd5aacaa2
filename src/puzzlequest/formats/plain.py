"""Text that is safe and pleasant to show."""

_QUOTED_LENGTH = 40
_UNDECODED = range(0xDC80, 0xDD00)  # where surrogateescape keeps bytes that were not text


def printable(text: str) -> str:
    """Escape control characters and undecodable bytes, so that a terminal obeys none of them."""
    return text if text.isprintable() else "".join(map(_escaped, text))


def _escaped(character: str) -> str:
    if character.isprintable():
        return character
    if ord(character) in _UNDECODED:
        return f"\\x{ord(character) & 0xFF:02x}"
    return character.encode("unicode_escape").decode("ascii")


def quoted(text: str) -> str:
    """Quote a user's text in a message, cut short if it is long."""
    cut = text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "..."
    return f"'{printable(cut)}'"


def counted(number: int, noun: str) -> str:
    """Write ``1 move`` or ``2 moves``."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def describe(error: Exception) -> str:
    """Return an error's message, safe to print and without Python's error numbers."""
    if not isinstance(error, OSError) or not error.strerror:
        return "\n".join(map(printable, str(error).split("\n")))
    place = "" if error.filename is None else f"{error.filename}: "
    return printable(place + error.strerror)
