"""Seeds for those who give none."""

import os


def fresh_seed() -> int:
    """Choose a seed of 64 random bits."""
    return int.from_bytes(os.urandom(8))
