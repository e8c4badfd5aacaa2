import os
import zlib
from collections import Counter
from random import Random
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlequest import Board, PuzzleError, UnsolvableError, generate_board
from puzzlequest.core.dice import Dice
from puzzlequest.core.errors import GaveUpError
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import FIFTEEN
from puzzlequest.core.slide.shuffle import shuffled
from puzzlequest.formats.board.text import parse_board
from puzzlequest.solvers.slide import native, quick_solution, solve_board
from puzzlequest.solvers.slide.beam import Effort, stages
from puzzlequest.solvers.slide.ida_star import Proof, shortest
from puzzlequest.solvers.slide.pattern_db import build_table, for_kernel, no_progress, open_views
from puzzlequest.solvers.slide.patterns import Lookup, Pattern
from puzzlequest.solvers.slide.search import Arrangement
from tests.oracles import distances

HARD = parse_board("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0")


def replayed(board, **options):
    solution = solve_board(board, **options)
    assert board.apply(solution.moves).is_solved
    assert solution.tiles == board.tiles_slid(solution.moves)
    return solution


def views_for(size, *splits):
    patterns = [Pattern(size, bytes(tiles), size.area - 1) for split in splits for tiles in split]
    masks = [1 << 8 * number for number, split in enumerate(splits) for _ in split]
    image = bytes(range(size.area))
    return tuple(
        for_kernel(Lookup(pattern, image, mask), build_table(pattern, no_progress))
        for pattern, mask in zip(patterns, masks, strict=True)
    )


def shortest_in_python(board):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(native, "HAS_KERNEL", False)
        return shortest(board)


@pytest.mark.skipif(not os.environ.get("CI"), reason="a user may have no compiler")
def test_the_c_module_loaded():
    assert native.HAS_KERNEL


@pytest.mark.parametrize(("width", "height"), [(2, 2), (2, 3), (3, 2)])
def test_lengths_equal_exhaustive_search(either_path, width, height):
    for tiles, distance in distances(width, height).items():
        solution = replayed(Board(tiles, width))
        assert (solution.length, solution.optimal) == (distance, True)


@pytest.mark.parametrize(("width", "height", "farthest"), [(2, 4, 36), (3, 3, 31)])
def test_the_kernel_on_every_board(kernel, width, height, farthest):
    size = Size(width, height)
    # A pattern of all the tiles: its table must hold every true distance.
    exact = views_for(size, [range(size.area - 1)])
    known = distances(width, height)
    assert (len(known), max(known.values())) == ({8: 20_160, 9: 181_440}[size.area], farthest)
    for tiles, distance in list(known.items())[:: -1 if os.environ.get("EVERY_BOARD") else -397]:
        moves = shortest(board := Board(tiles, width))
        assert len(moves) == distance
        assert board.apply(moves).is_solved
        assert Proof(Arrangement.of(board), exact).bound == distance
        assert Proof(Arrangement.of(board)).search() == moves


@pytest.mark.parametrize("size", [(2, 5), (5, 2), (2, 6), (6, 2), (3, 4), (4, 3), (4, 4)])
def test_lengths_equal_search_near_the_goal(kernel, size):
    for tiles, distance in list(distances(*size, deepest=13).items())[::37]:
        assert replayed(Board(tiles, size[0])).length == distance


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("3 2 5/7 4 0/1 8 6", 19),
        ("3 8 1/6 5 4/0 2 7", 26),
        ("7 2 4/5 0 6/8 3 1", 20),
        ("8 6 7/2 5 4/3 0 1", 31),
        ("0 7 2 1/4 3 6 5", 36),
    ],
)
def test_boards_that_trip_other_solvers(either_path, text, length):
    solution = replayed(parse_board(text))
    assert (solution.length, solution.optimal) == (length, True)


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("0 5 3 2 1/9 4 8 7 6", 55),
        ("0 8 6 9/11 7 2 5/4 3 10 1", 53),
        ("0 11/10 9/7 8/5 6/3 4/1 2", 80),
    ],
)
def test_the_farthest_small_boards_need_no_table_on_disk(
    kernel, text, length, monkeypatch, tmp_path
):
    monkeypatch.setenv("PUZZLEQUEST_CACHE_DIR", str(tmp_path))
    solution = replayed(parse_board(text))
    assert (solution.length, solution.optimal) == (length, True)
    assert not list(tmp_path.iterdir())


@settings(max_examples=30)
@given(st.sampled_from([Size(3, 3), Size(2, 4), Size(2, 3)]), st.integers(0, 999))
def test_the_c_and_python_paths_find_the_same_moves(kernel, size, seed):
    board = shuffled(size, Dice(seed))
    assert shortest(board) == shortest_in_python(board)


def test_fifteen_puzzles_get_the_same_solution_from_other_tables(kernel):
    other = views_for(FIFTEEN, [[0, 4, 5, 8, 9, 12], [6, 7, 10, 11, 13, 14], [1, 2, 3]])
    dice = Dice(3)
    for board in [shuffled(FIFTEEN, dice) for _ in range(5)]:
        solution = replayed(board)
        assert solution.optimal
        assert solution.moves == Proof(Arrangement.of(board), other).search()


@pytest.mark.parametrize("size", [Size(2, 2), Size(2, 6), Size(3, 3), Size(3, 4), FIFTEEN], ids=str)
def test_vector_and_plain_code_search_the_same_nodes(kernel, monkeypatch, size):
    def outcomes():
        proofs = [Proof(start, open_views(start)) for start in starts]
        return [(proof.search(max_nodes=10**9), proof.nodes) for proof in proofs]

    starts = [Arrangement.of(shuffled(size, Dice(seed))) for seed in range(6)]
    usual = outcomes()
    monkeypatch.setattr(native, "USE_VECTORS", False)
    assert outcomes() == usual


def test_vector_and_plain_code_agree_on_the_widest_tables(kernel, monkeypatch):
    size, dice = Size(5, 5), Random(1)
    splits = [[tiles[first : first + 4] for first in range(0, 24, 4)] for tiles in
              (list(range(24)), sorted(range(24), key=lambda tile: tile % 5))]  # fmt: skip
    board = Board.solved(size)
    for _ in range(120):
        board = board.apply(dice.choice(board.legal_moves))
    outcomes = set()
    for use_vectors in (True, False):
        monkeypatch.setattr(native, "USE_VECTORS", use_vectors)
        proof = Proof(Arrangement.of(board), views_for(size, *splits))
        outcomes.add((proof.search(max_nodes=10**9), proof.nodes))
    ((moves, _),) = outcomes
    assert moves == Proof(Arrangement.of(board)).search()


def test_fifteen_puzzles_keep_their_released_solutions(kernel):
    moves = "".join(replayed(shuffled(FIFTEEN, Dice(seed))).moves for seed in range(20))
    assert zlib.crc32(moves.encode()) == 2756031127


@pytest.mark.parametrize("seed", [4, 6, 8, 10])
def test_threads_find_the_solution_that_one_thread_finds(kernel, monkeypatch, seed):
    """Without tables, the last rounds on these boards are long enough to share."""
    start = Arrangement.of(shuffled(FIFTEEN, Dice(seed)))
    monkeypatch.setattr(native, "core_count", lambda: 3)
    alone, shared = Proof(start), Proof(start)
    assert shared.search() == alone.search(max_nodes=10**9)
    assert shared.nodes != alone.nodes


@settings(max_examples=40)
@given(st.integers(2, 9), st.integers(2, 9), st.integers(0, 999))
def test_any_board_gets_a_quick_solution(either_path, width, height, seed):
    board = shuffled(Size(width, height), Dice(seed))
    assert board.apply(quick_solution(board)).is_solved


@pytest.mark.parametrize(("size", "most"), [(Size(20, 20), 16_000), (Size(100, 3), 50_000)])
def test_large_boards_get_short_solutions_marked_not_optimal(either_path, size, most):
    solution = replayed(shuffled(size, Dice(1)), time_limit=0)
    assert solution.length < most
    assert not solution.optimal


def test_a_solution_as_short_as_the_manhattan_distance_is_proved(either_path):
    solution = replayed(Board.solved(Size(30, 30)).apply("ULU"))
    assert (solution.moves, solution.optimal) == ("DRD", True)


def test_without_the_kernel_a_fifteen_puzzle_is_not_called_optimal(monkeypatch):
    monkeypatch.setattr(native, "HAS_KERNEL", False)
    assert not replayed(HARD).optimal


def test_a_time_limit_gives_the_best_solution_so_far(kernel):
    solution = replayed(HARD, time_limit=0)
    assert 72 <= solution.length < 100
    assert not solution.optimal
    assert replayed(shuffled(FIFTEEN, Dice(1)), time_limit=600).optimal


def test_stopping(either_path):
    stop = Event()
    stop.set()
    assert not replayed(HARD, stop=stop).optimal
    with pytest.raises(GaveUpError):
        solve_board(shuffled(Size(20, 20), Dice(1)), stop=stop)


def test_giving_up_does_not_wait_for_the_end_of_a_row():
    answers = iter([False] * 5 + [True])
    with pytest.raises(GaveUpError):
        next(
            stages(
                Arrangement.of(shuffled(Size(30, 30), Dice(1))), Effort(give_up=answers.__next__)
            )
        )


def test_what_the_solver_refuses():
    with pytest.raises(UnsolvableError):
        solve_board(parse_board("2 1/3 0"))
    with pytest.raises(TypeError, match="parse_board"):
        solve_board("1 0/3 2")
    with pytest.raises(TypeError, match="Event"):
        solve_board(HARD, stop=True)
    with pytest.raises(PuzzleError, match="a time limit"):
        solve_board(HARD, time_limit=float("nan"))


def test_the_oracle_has_the_published_counts():
    counts = Counter(distances(3, 3).values())
    assert (counts[24], counts[30], counts[31]) == (24_047, 221, 2)


@pytest.mark.parametrize(("side", "distance"), [(4, 12), (6, 30), (20, 50)])
def test_a_nearly_solved_board_is_not_taken_apart(either_path, side, distance):
    assert replayed(generate_board(side, side, seed=0, distance=distance)).length == distance
