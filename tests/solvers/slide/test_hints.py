import pytest

from puzzlequest import Board, IllegalMoveError, UnsolvableError
from puzzlequest.core.dice import Dice
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.shuffle import shuffled
from puzzlequest.solvers.slide.hints import Guide
from puzzlequest.solvers.slide.search import Found, joined


def whole_plan(guide, board):
    return "".join(guide.plan(board))


def follow(guide, board):
    seen = {board}
    while not board.is_solved:
        board = board.apply(guide.hint(board))
        assert board not in seen
        seen.add(board)
    return len(seen) - 1


@pytest.mark.parametrize("size", [(2, 2), (3, 3), (4, 3), (4, 4), (5, 5), (2, 9), (8, 7)])
def test_hints_lead_to_the_goal_and_never_to_a_board_twice(
    either_path, size, monkeypatch, tmp_path
):
    monkeypatch.setenv("PUZZLEQUEST_CACHE_DIR", str(tmp_path))
    guide, dice = Guide(), Dice(2)
    for board in [shuffled(Size(*size), dice) for _ in range(3)]:
        assert follow(guide, board) == len(whole_plan(Guide(), board))
    assert not list(tmp_path.iterdir())


def test_the_plan_is_kept_when_several_of_its_moves_are_made(either_path):
    guide, board = Guide(), shuffled(Size(6, 6), Dice(1))
    plan = whole_plan(guide, board)
    assert whole_plan(guide, board.apply(plan[:9])) == plan[9:]


def test_a_large_plan_comes_a_row_at_a_time_and_can_be_taken_up_again():
    guide, board = Guide(), shuffled(Size(18, 18), Dice(1))
    first = next(guide.plan(board))
    assert board.apply(first).rows[0] == tuple(range(1, 19))
    assert not board.apply(first).is_solved
    assert first[:9] + whole_plan(guide, board.apply(first[:9])) == whole_plan(Guide(), board)


def test_a_player_who_strays_gets_a_new_plan(either_path):
    guide, board = Guide(), shuffled(Size(4, 4), Dice(1))
    board = board.apply(board.legal_moves.replace(guide.hint(board), "")[0])
    assert board.apply(whole_plan(guide, board)).is_solved


def test_boards_that_have_no_hint():
    with pytest.raises(IllegalMoveError, match="already solved"):
        Guide().hint(Board.solved(Size(4, 4)))
    with pytest.raises(UnsolvableError):
        Guide().hint(Board((2, 1, 3, 0), 2))


def test_moves_that_are_taken_back_are_cut_from_a_plan():
    assert joined([Found("LULD", 1), Found("URDDU", 2)]) == ("L", 3)
