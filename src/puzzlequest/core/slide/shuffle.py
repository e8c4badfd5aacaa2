"""Random boards."""

from puzzlequest.core.dice import Dice
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import Board
from puzzlequest.core.slide.parity import is_solvable


def shuffled(size: Size, dice: Dice) -> Board:
    """Deal a solvable board other than the goal, each such board as likely."""
    goal = Board.solved(size)
    while True:
        tiles = list(goal.tiles)
        dice.shuffle(tiles)
        if not is_solvable(tiles, size.width):
            # Swapping the first two tiles pairs each unsolvable board with one
            # solvable board, so the deal stays uniform.
            first, second = [index for index in range(3) if tiles[index]][:2]
            tiles[first], tiles[second] = tiles[second], tiles[first]
        if (board := Board(tuple(tiles), size.width)) != goal:
            return board
