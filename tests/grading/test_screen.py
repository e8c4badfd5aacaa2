import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlequest.core.slide.board import Board
from puzzlequest.grading.slide.screen import read_screen
from puzzlequest.grading.slide.wording import introduces, is_pause, lists_keys, offers

BOARDS = st.sampled_from([3, 4]).flatmap(
    lambda side: st.permutations(range(side * side)).map(lambda tiles: Board(tuple(tiles), side))
)


@given(
    BOARDS,
    st.sampled_from(["", ">2", "<3", "^4", "0>2"]),
    st.sampled_from(["", " ", "_", "0", "X"]),
    st.sampled_from([" ", "\t", " | ", "│"]),
    st.sampled_from(["\n", "\n\n", "\n+---+---+\n"]),
)
def test_a_board_is_read_in_any_layout(board, form, gap, separator, between):
    rows = (separator.join(format(str(t or gap), form) for t in row).rstrip() for row in board.rows)
    assert read_screen(f"Moves: 3\n{between.join(rows)}\nYour move > ").boards == (board,)


@given(BOARDS, st.sampled_from([0, "", " ", None, "_"]), st.booleans())
def test_a_board_is_read_from_a_nested_list(board, gap, is_one_line):
    rows = [[tile or gap for tile in row] for row in board.rows]
    text = f"Board: {rows}" if is_one_line else "\n".join(map(str, rows))
    assert read_screen(text).boards == (board,)


@pytest.mark.parametrize(
    "text",
    ["1 2 3\n4 5 5\n7 8 0", "1 2 3\nand\n4 5 6\n7 8 0", "1  2 3\n4 5   6\n7  8", "9" * 9000],
    ids=range(4),
)
def test_what_is_not_surely_a_board_is_not_read(text):
    assert read_screen(text).boards == ()


@pytest.mark.parametrize(
    "prompt",
    [
        "Enter your move (left-a, down-s) > ",
        "Make a move: 'a' for Left or 's' for Down\n",
        "[A] left\n[S] downwards\n> ",
        "[a] to move a tile left\n[s] to move a tile down\nPick a move: ",
        "Your move (a ←, s ↓): ",
        "Keys: left=a right=d up=w down=s\nNow possible: left/down (a/s): ",
    ],
)
def test_the_moves_of_a_prompt_are_read(prompt):
    readings = list(offers(prompt, "adws"))
    assert {"left": "a", "down": "s"} in readings
    assert {"left": "a", "up": "w"} not in readings


@pytest.mark.parametrize(
    ("screen", "verdict"),
    [
        ("Put the tiles in order.\nKeys: ", True),
        ("Welcome to my puzzle! Your keys: ", True),
        ("Enter four letters for left, right, up and down > ", False),
        ("Choose a puzzle\n1. 8-puzzle\n2. 15-puzzle\n> ", False),
        ("Please push the numbers into the hole.\nKeys: ", None),
        ("Please give four letters.\nKeys: ", False),
        ("Bienvenue au taquin\nTouches: ", None),
    ],
)
def test_an_introduction_is_told_from_a_prompt(screen, verdict):
    assert introduces([screen]) is verdict


def test_only_the_end_of_an_endless_line_is_read():
    (line,) = read_screen("left " * 50_000 + "right-d").prose
    assert len(line) <= 2000
    assert line.endswith("right-d")


def test_a_prompt_that_abbreviates_its_directions_still_lists_its_keys():
    assert lists_keys("Move (L:a, D:s) > ", "adws", "as")
    assert not lists_keys("Move (L:a, R:d, D:s) > ", "adws", "as")


@pytest.mark.parametrize(
    ("prompt", "verdict"),
    [
        ("Hit any key", True),
        ("Wrong! Press <Enter> to try again", True),
        ("Press Enter to play again", False),
        ("Press Enter to go on, or q", False),
    ],
)
def test_a_pause_is_told_from_a_choice(prompt, verdict):
    assert is_pause(prompt) is verdict
