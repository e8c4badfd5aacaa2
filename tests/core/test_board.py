import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlequest import Board, IllegalMoveError, InvalidBoardError, solve_board
from puzzlequest.core.grid import Size
from puzzlequest.core.history import Game
from puzzlequest.core.slide.estimates import linear_conflicts, manhattan, misplaced
from puzzlequest.core.slide.moves import read_moves, run_length
from tests.oracles import distances, slid
from tests.support import NumpyLike

CENTRED = Board((1, 2, 3, 4, 0, 5, 6, 7, 8), 3)


@given(st.permutations(range(12)), st.sampled_from([2, 3, 4, 6]))
def test_moves_agree_with_a_plain_model(tiles, width):
    board = Board(tiles, width)
    expected = dict(slid(board.tiles, width))
    assert board.legal_moves == "".join(move for move in "LRUD" if move in expected)
    assert [each.tiles for each in board.neighbours()] == [expected[m] for m in board.legal_moves]
    for move in "LRUD":
        if move in expected:
            assert board.apply(move).tiles == expected[move]
        else:
            with pytest.raises(IllegalMoveError, match=f"move 1, {move}, takes the gap off"):
                board.apply(move)


def test_many_moves_at_once():
    assert str(CENTRED.apply("ULDD")) == "4 1 3/6 2 5/0 7 8"
    assert CENTRED.tiles_slid("ULDD") == (2, 1, 4, 6)
    assert CENTRED.apply("") == CENTRED


@pytest.mark.parametrize(
    "moves",
    [
        "ULD2",
        "u l d2",
        "Up -> Left -> DownDown",
        "up, Left, down, down",
        "['U', 'L', 'D', 'D']",
        "2 1 4 6",
        (2, 1, 4, 6),
    ],
)
def test_ways_to_write_moves(moves):
    assert CENTRED.apply(moves) == CENTRED.apply("ULDD") == CENTRED.apply("DRU2", "tile")


def test_long_runs_are_read_as_they_are_written():
    moves = "L" * 99 + "U" + "R" * 12
    assert (run_length(moves), read_moves(run_length(moves))) == ("L99UR12", moves)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("n", "move 1, 'n', is none of U, D, L, R"),
        ("LR2x", "move 4, 'x', is none of"),
        ("R 2", "'2', is none of"),
        ("R0", "'0', is none of"),
        ("LR3", "move 4, R, takes the gap off"),
        ("2 8", "move 2, tile 8, is not beside the gap"),
        ("-4", "'-', is none of"),
        ([0], "move 1, tile 0, is not beside"),
    ],
)
def test_the_first_bad_move_is_named(moves, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        CENTRED.apply(moves)


@pytest.mark.parametrize(
    "moves", [["L", "u"], ("left", "up"), "left-up", "L \N{RIGHTWARDS ARROW} U."]
)
def test_moves_as_a_search_returns_them_or_prints_them(moves):
    assert CENTRED.apply(moves) == CENTRED.apply("LU")


def test_boards_have_an_order():
    assert sorted(CENTRED.neighbours())[0] == CENTRED.apply("U") < CENTRED


def test_the_three_estimates():
    board = Board((3, 2, 1, 4, 0, 6, 7, 5, 8), 3)  # two of 3, 2 and 1 must leave the top row
    assert (board.misplaced(), board.manhattan(), board.linear_conflicts()) == (4, 6, 10)
    assert (board.misplaced("first"), board.manhattan("first")) == (7, 10)
    assert Board((4, 2, 1, 3, 0, 5), 2).linear_conflicts(Board((1, 2, 4, 3, 0, 5), 2)) == 4


def test_no_estimate_is_too_high_on_the_whole_eight_puzzle():
    goal = (1, 2, 3, 4, 5, 6, 7, 8, 0)
    for tiles, moves in distances(3, 3).items():
        assert misplaced(tiles, goal) <= manhattan(tiles, goal, 3) <= moves
        assert linear_conflicts(tiles, goal, 3) <= moves


def test_no_estimate_is_too_high_for_another_goal():
    goal = Board((4, 0, 2, 5, 1, 3), 3)
    seen, layer, moves = set(), {goal}, 0
    while layer:
        for each in layer:
            assert (
                each.misplaced(goal) <= each.manhattan(goal) <= each.linear_conflicts(goal) <= moves
            )
        seen |= layer
        layer, moves = {near for each in layer for near in each.neighbours()} - seen, moves + 1
    assert len(seen) == 360


@pytest.mark.parametrize("use", [Board.apply, Board.manhattan, lambda b, x: solve_board(b, goal=x)])
@pytest.mark.parametrize("wrong", [None, [[1, 2], [3, 0]]])
def test_a_wrong_type_is_a_type_error(use, wrong):
    with pytest.raises(TypeError):
        use(CENTRED, wrong)


@pytest.mark.parametrize(
    ("tiles", "width", "reason"),
    [
        ((1, 1, 3, 0), 2, "tile 1 is repeated, and tile 2 is missing"),
        ((1, 1, 1, 0), 2, "tile 1 is repeated, and tile 2 is missing"),
        ((1, 0, 3, 0), 2, "the gap is repeated, and tile 2 is missing"),
        ((1, 2, 3, 4), 2, r"from 1 to 3, not to 4, and there is no gap \(0\)"),
        ((1, 2, 3, 4, 0), 2, "5 squares do not fill rows of 2"),
        ((1, 2, 3, 0), 0, "4 squares do not fill rows of 0"),
        ((1, 2, 3, 0), 1, "not 1x4"),
        ((1, 2, 3, 0), 4, "not 4x1"),
        (tuple(range(202)), 101, "from 2x2 to 100x100, not 101x2"),
    ],
)
def test_what_is_no_board(tiles, width, reason):
    with pytest.raises(InvalidBoardError, match=reason):
        Board(tiles, width)


@pytest.mark.parametrize("size", [Size(0, 3), Size(3, 0), Size(-2, -2)], ids=str)
def test_a_goal_is_refused_by_the_size_that_was_asked_for(size):
    with pytest.raises(InvalidBoardError, match=f"from 2x2 to 100x100, not {size}"):
        Board.solved(size)


@pytest.mark.parametrize("tiles", [(1.0, 2, 3, 0), [[1, 2], [3, 0]], "1230"])
def test_tiles_are_whole_numbers(tiles):
    with pytest.raises(TypeError, match="integer"):
        Board(tiles, 2)


def test_a_board_is_a_value():
    board = Board([1, 2, 3, 4, 5, 0], 3)
    assert {board} == {Board.solved(Size(3, 2))}
    assert (board.rows, board.gap, str(board.size)) == (((1, 2, 3), (4, 5, 0)), (1, 2), "3x2")


def test_undo_redo_and_seek():
    game = Game.begin(CENTRED).play("U").play("L").play("D")
    back = game.undo().undo()
    assert (back.state, back.moves, back.undone) == (CENTRED.apply("U"), "U", "LD")
    assert back.redo().redo() == game
    assert back == Game.begin(CENTRED, "U", "LD")
    assert back.play("R").undone == ""
    assert back.seek(0) == Game.begin(CENTRED, "", "ULD")


def test_what_a_game_refuses():
    game = Game.begin(Board((1, 0, 3, 2), 2))
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()
    with pytest.raises(IllegalMoveError, match="no move to redo"):
        game.redo()
    with pytest.raises(IllegalMoveError, match="the game is over"):
        game.play("D").play("U")
    assert game.play("D").undo().state == game.state


def test_any_kind_of_integer_makes_the_same_board_but_no_float_does():
    board = Board(map(NumpyLike, (1, 2, 3, 0)), NumpyLike(2))
    assert repr(board) == "Board(tiles=(1, 2, 3, 0), width=2)"
    with pytest.raises(InvalidBoardError, match=r"a width is a whole number, not 2\.0"):
        Board((1, 2, 3, 0), 2.0)
