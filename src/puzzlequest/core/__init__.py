"""The rules of both games: standard library only, no I/O, no global randomness."""
