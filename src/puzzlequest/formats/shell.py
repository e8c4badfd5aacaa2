"""Commands for a user to paste into a shell."""

import os
import re
import shlex

_PLAIN = r"[\w./:=+-]+|\d+(,\d+)+"
_SPECIAL_IN_QUOTES = r'["$`\\!]'


def shell_word(word: str) -> str:
    """Return a word with any quotes that it needs: double ones if safe, as cmd.exe knows those."""
    if re.fullmatch(_PLAIN, word):
        return word
    if os.name != "nt" and re.search(_SPECIAL_IN_QUOTES, word):
        return shlex.quote(word)
    # Windows takes backslashes as escapes only where they come before a quote.
    escaped = re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word)
    return f'"{escaped}"'


def shell_command(*words: object) -> str:
    """Return the words as one command line."""
    return " ".join(shell_word(str(word)) for word in words)
