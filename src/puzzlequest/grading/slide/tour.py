"""Taking the gap to every square, since a fault may show on only one."""

from collections.abc import Sequence
from itertools import product

from puzzlequest.core.grid import SLIDES, Position, opposite
from puzzlequest.grading.slide.bad_moves import refuses
from puzzlequest.grading.slide.deals import Deal
from puzzlequest.grading.slide.driver import Driver, Play


def tour(driver: Driver, deals: Sequence[Deal]) -> None:
    """On each square, check the prompt, each valid move, and each blocked one."""
    side = deals[0].board.width
    for square in product(range(side), range(side)):
        if not (play := _reach(driver, deals, square)):
            continue
        play.check_prompt()
        for move in SLIDES:
            if move in play.board.legal_moves:
                is_back = play.walk(move + opposite(move)) and not play.is_won
            elif (side, square) in driver.misprompted:
                continue  # a blocked move that the prompt offers would be the same fault again
            else:
                is_back = refuses(play, "a blocked move", driver.controls[move])
            if not is_back and not (play := _reach(driver, deals, square)):
                break


def _reach(driver: Driver, deals: Sequence[Deal], square: Position) -> Play | None:
    """Bring the gap to a square in as few moves as any deal allows."""
    routes = sorted(
        ((_route(deal.board.gap, square), deal) for deal in deals), key=lambda each: len(each[0])
    )
    for route, deal in routes[:3]:
        for moves in dict.fromkeys((route, route[::-1])):
            play = driver.deal(deal.steps, deal.number)
            if play and play.walk(moves) and not play.is_won:
                return play
    return None


def _route(origin: Position, target: Position) -> str:
    """Go down or up, then across."""
    down, right = target[0] - origin[0], target[1] - origin[1]
    return "D" * down + "U" * -down + "R" * right + "L" * -right
