"""Slow, plain answers to compare ours with. Nothing here uses the package."""

from functools import cache


def slid(tiles, width):
    """Yield each move of the gap, with the tiles after it."""
    gap = tiles.index(0)
    row, column = divmod(gap, width)
    for move, (r, c) in {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}.items():
        if 0 <= row + r < len(tiles) // width and 0 <= column + c < width:
            after = list(tiles)
            other = gap + r * width + c
            after[gap], after[other] = after[other], 0
            yield move, tuple(after)


@cache
def distances(width, height, deepest=99):
    """Map every board that moves can reach from the goal to its distance."""
    goal = (*range(1, width * height), 0)
    found, queue = {goal: 0}, [goal]
    for tiles in queue:
        if found[tiles] == deepest:
            break
        for _, after in slid(tiles, width):
            if after not in found:
                found[after] = found[tiles] + 1
                queue.append(after)
    return found
