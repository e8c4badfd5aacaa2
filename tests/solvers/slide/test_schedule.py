"""What each effort buys. The budgets are made small, and the clock is left out where it can be."""

from itertools import count
from random import Random
from threading import Event

import pytest

from puzzlequest import Board
from puzzlequest.core.dice import Dice
from puzzlequest.core.grid import Size, opposite
from puzzlequest.core.slide.shuffle import shuffled
from puzzlequest.solvers.slide import quick_solution, schedule
from puzzlequest.solvers.slide.beam import Effort, stages
from puzzlequest.solvers.slide.ida_star import Proof, shortest
from puzzlequest.solvers.slide.patterns import patterns_to_build, stored_patterns
from puzzlequest.solvers.slide.schedule import Budget, Solver
from puzzlequest.solvers.slide.search import Arrangement, Found, joined
from puzzlequest.solvers.slide.symmetry import upright

SMALL = Budget(default_nodes=20_000_000, default_beam=150_000, widest_beam=1_000_000)


def replayed(board, budget=SMALL, **options):
    solution = Solver(board, budget=budget, **options).solve()
    assert board.apply(solution.moves).is_solved
    return solution


def wandered(size, moves, seed):
    board, last, random = Board.solved(size), "", Random(seed)
    for _ in range(moves):
        last = random.choice([move for move in board.legal_moves if move != opposite(last)])
        board = board.apply(last)
    return board


def with_cycles(side, *cycles):
    tiles = list(Board.solved(Size(side, side)).tiles)
    for cells in cycles:
        for cell, tile in zip(cells, [tiles[cell] for cell in cells[1:] + cells[:1]], strict=True):
            tiles[cell] = tile
    return Board(tuple(tiles), side)


@pytest.mark.parametrize("side", [5, 6, 9])
def test_near_boards_are_proved_by_default_with_no_tables(kernel, side, monkeypatch, tmp_path):
    monkeypatch.setenv("PUZZLEQUEST_CACHE_DIR", str(tmp_path))
    for seed in range(4):
        solution = replayed(wandered(Size(side, side), 50, seed))
        assert (solution.optimal, solution.length <= 50) == (True, True)
    assert not list(tmp_path.iterdir())


def test_a_narrow_shuffle_gets_the_length_that_a_search_without_tables_finds(kernel):
    board = shuffled(Size(7, 2), Dice(77))
    solution = replayed(board)
    assert (solution.length, solution.optimal) == (len(Proof(Arrangement.of(board)).search()), True)


def test_the_default_effort_is_bounded_where_even_the_first_round_is_endless(kernel):
    assert replayed(shuffled(Size(14, 14), Dice(5))).nodes < 20_000_000


def test_the_beam_search_repeats_and_is_short(kernel):
    board = shuffled(Size(7, 7), Dice(1))
    solution = replayed(board)
    assert solution == replayed(board)
    assert (solution.length < 1.42 * board.manhattan(), solution.optimal) == (True, False)


@pytest.mark.parametrize(("size", "most"), [(Size(60, 2), 9_000), (Size(3, 40), 4_000)], ids=str)
def test_beams_that_stall_on_a_thin_board_share_one_effort(kernel, size, most):
    board = shuffled(size, Dice(1))
    moves, nodes = joined(stages(Arrangement.of(board), Effort(1_000_000)))
    assert board.apply(moves).is_solved
    assert (len(moves) < most, nodes < 3_000_000) == (True, True)


def test_a_time_limit_is_spent_on_shorter_solutions(kernel):
    board = shuffled(Size(7, 7), Dice(2))
    assert replayed(board, time_limit=600).length < replayed(board).length


def test_a_beam_that_runs_out_of_time_still_ends_at_the_goal(either_path, monkeypatch):
    monkeypatch.setattr(schedule, "perf_counter", count().__next__)  # a second at each look
    assert replayed(shuffled(Size(6, 6), Dice(1)), Budget(), time_limit=25).nodes < 10_000_000


def test_optimal_proves_what_the_default_effort_cannot(either_path):
    budget = SMALL._replace(first_nodes=1, quick_nodes=1, default_nodes=1)
    board = Board((*range(1, 21), 22, 23, 21, *range(24, 36), 0), 6)
    assert not replayed(board, budget).optimal
    solution = replayed(board, budget, optimal=True)
    assert (solution.length, solution.optimal) == (len(Proof(Arrangement.of(board)).search()), True)


def test_a_proof_from_the_goal_gives_a_shortest_solution_for_the_board(kernel, monkeypatch):
    def poor_beam(arrangement, *_):
        yield Found("UD" * 50)  # never returned, since IDA* goes on to a shorter one

    monkeypatch.setattr(schedule, "PROVED_BOTH_WAYS", Size(3, 4))
    monkeypatch.setattr(schedule, "can_prove", lambda size: False)
    monkeypatch.setattr(schedule, "stages", poor_beam)
    budget, differ = Budget(1, 1, 1, 1, 1, 1), set()
    for seed in range(12):
        board = shuffled(Size(4, 3) if seed % 2 else Size(3, 4), Dice(seed))
        solution = replayed(board, budget, optimal=True)
        assert (solution.length, solution.optimal) == (len(shortest(board)), True)
        differ.add(solution.moves != shortest(board))  # only a search from the goal finds another
    assert differ == {True, False}


def test_the_5x5_tables_that_are_built_ahead_serve_a_proof_from_either_end():
    solved = Board.solved(Size(5, 5))
    built = patterns_to_build(solved, large=False)
    for seed in range(40):
        start = Arrangement.of(shuffled(solved.size, Dice(seed)))
        for end in (start, upright(start.inverse())[0]):
            assert {*stored_patterns(end.size, end.gap_home)[1]} <= {*built}
    assert len(built) == 6


def test_a_hopeless_proof_is_announced_and_can_be_stopped(either_path, caplog, monkeypatch):
    stop = Event()
    monkeypatch.setattr(caplog.handler, "flush", stop.set)
    assert not replayed(shuffled(Size(8, 8), Dice(1)), optimal=True, stop=stop).optimal
    assert "hopeless" in caplog.text


@pytest.mark.parametrize(("side", "length"), [(6, 28), (10, 44), (30, 124)])
def test_a_local_cycle_costs_only_the_longer_way_to_it(kernel, side, length):
    assert replayed(with_cycles(side, [0, 1, 2])).length == length


@pytest.mark.parametrize("seed", range(6))
def test_scattered_cycles_are_solved_where_they_are(either_path, seed):
    random = Random(seed)
    first, second, third = (80 * band + random.randrange(19) for band in (0, 1, 3))
    # Two swaps can only be undone together, and the gap is in a rectangle of its own.
    swaps = [second, second + 1], [second + 20, second + 21]
    board = with_cycles(20, [first, first + 1, first + 21], *swaps, [third, third + 20, third + 21])
    board = board.apply("ULLD")
    moves = quick_solution(board)
    assert board.apply(moves).is_solved
    assert len(moves) < 400
