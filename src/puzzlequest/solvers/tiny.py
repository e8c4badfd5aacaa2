"""Shortest solutions of the smallest boards, in Python."""

from puzzlequest.core.grid import Size, neighbour
from puzzlequest.core.slide.board import Board
from puzzlequest.solvers.search import Found, manhattan, tile_distance

TINY_AREA = 9


def exits(size: Size) -> list[list[tuple[str, int]]]:
    """List the moves from each square, with the square that each takes the gap to."""
    positions = [divmod(index, size.width) for index in range(size.area)]
    return [
        [
            (move, to[0] * size.width + to[1])
            for move in "UDLR"  # the kernel's order, so that both find the same solution
            if size.holds(to := neighbour(position, move))
        ]
        for position in positions
    ]


def solve_tiny(board: Board) -> Found:
    """Solve a solvable board of up to 9 squares by IDA* on Manhattan distances."""
    tiles, ways = list(board.tiles), exits(board.size)
    squares = range(len(tiles))
    far = [[tile_distance(tile, index, board.width) for index in squares] for tile in squares]
    nodes = 0

    def descend(gap: int, came_from: int, estimate: int, moves_left: int) -> str | None:
        """Search below one board; no such solution is deeper than 36."""
        nonlocal nodes
        if not estimate:
            return ""
        for move, source in ways[gap]:
            if source == came_from:
                continue
            nodes += 1
            tile = tiles[source]
            after = estimate + far[tile][gap] - far[tile][source]
            if after < moves_left:
                tiles[gap] = tile
                if (rest := descend(source, gap, after, moves_left - 1)) is not None:
                    return move + rest
                tiles[source] = tile
        return None

    bound = estimate = manhattan(board)
    while (moves := descend(board.tiles.index(0), -1, estimate, bound)) is None:
        bound += 2  # every solution has the parity of the estimate
    return Found(moves, nodes)
