import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlequest import Board, InvalidBoardError
from puzzlequest.formats.board.text import format_board, parse_board, parse_size


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3/4 5 6/7 0 8",
        " 1,2,3 / 4, 5, 6 / 7,_,8 / ",
        "1 2 3 4 5 6 7 0 8",
        "3x3:1,2,3,4,5,6,7,0,8",
        "3 X 3: 1 2 3/4 5 6/7 0 8",
        "1\t2\t3\r\n4\u00a05\u00a06\r\n7 __ 08\r\n",
        "[[1, 2, 3], [4, 5, 6], [7, 0, 8]]",
        "1.0,2.0,3.00,4,5,6,7,0.0,\uff18",
        "(1, 2, 3, 4, 5, 6, 7, 0, 8)",
        '"1";"2";"3";"4";"5";"6";"7";"0";"8"',
        "3:1,2,3,4,5,6,7,0,8",
        "1.000e+00 2.0 3 4 5 6 7 -- 8",
        "123456708",
        "1234567-8",
        "123 456 7b8",
        "123/456/7_8",
        "123-456-708",
        "1-2-3/4-5-6/7-_-8",
        "1 2 3 4 5 6 7 X 8",
        "1 2 3 4 5 6 7 -1 8",
        "001 002 003 004 005 006 007 000 008",
        "{{1,2,3},{4,5,6},{7,0,8}}",
        "[['1', '2', '3'], ['4', '5', '6'], ['7', '', '8']]",
        "[1, 2, 3, 4, 5, 6, 7, None, 8]",
        "1,2,3,4,5,6,7,,8,,",
        "1,2,3,,4,5,6,,7,0,8,",
        "\t1\t2\t3\t\n\t4\t5\t6\t\n\t7\t\t8\t",
        "1 2 3\n4 5 6\n7   8",
        "+---+---+---+\n| 1 | 2 | 3 |\n| 4 | 5 | 6 |\n| 7 |   | 8 |\n+---+---+---+",
    ],
)
def test_ways_to_write_a_board(text):
    assert parse_board(text) == Board((1, 2, 3, 4, 5, 6, 7, 0, 8), 3)


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("123456789aBcd0ef", "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15"),
        ("1 2 3 4/5 6 7 8/9 A B 0", "1 2 3 4/5 6 7 8/9 10 11 0"),
        ("1 2 3 4/5 6 7 8/9 10 b 11", "1 2 3 4/5 6 7 8/9 10 0 11"),
        ("abcd_eghf", "1 2 3/4 0 5/7 8 6"),
        ("A B C/D 0 E", "1 2 3/4 0 5"),
        ("[1 2 3; 4 0 5]", "1 2 3/4 0 5"),
        (",1,2,3", "0 1/2 3"),
        ("1,2,3,,", "1 2/3 0"),
    ],
)
def test_letters_rows_and_empty_ends(text, board):
    assert str(parse_board(text)) == board


@given(st.permutations(range(12)), st.sampled_from([2, 3, 4, 6]))
def test_a_board_as_the_game_prints_it_can_be_pasted_back(tiles, width):
    assert parse_board(format_board(Board(tiles, width))) == Board(tiles, width)


def test_the_gap_may_have_any_mark():
    assert str(parse_board("1 2/4 3", gap=4)) == str(parse_board("A B/Z C", gap="z")) == "1 2/0 3"
    with pytest.raises(InvalidBoardError, match="cannot mark the gap"):
        parse_board("1 2/0 3", gap=",")


def test_a_size_before_the_colon_is_columns_by_rows():
    assert str(parse_board("3x2:1,2,3,4,0,5")) == "1 2 3/4 0 5"


@given(st.permutations(range(12)), st.sampled_from([2, 3, 4, 6]))
def test_a_board_round_trips(tiles, width):
    assert parse_board(str(Board(tiles, width))) == Board(tiles, width)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "the board is empty"),
        ("1 1/3 0", "tile 1 is repeated"),
        ("1 2/3", "row 2 has 1 square, where a row has 2"),
        ("1 2 3 4 5 0", "6 numbers do not fill a square"),
        ("1 2/z 0", "'z' is no tile"),
        ("1 2/x 0", "the gap is repeated"),
        ("1 2 3/4 5 6/7 8 9", "if 9 stands for it, write 0"),
        ("0,1,2,3,4,5,6,,7,8", "either could be the gap"),
        (",1,2,3,", "both ends are empty"),
        ("1 2 3\n4 5 6\n7 8", "row 3 has 2 squares"),
        (",A,B,C", "3 numbers do not fill a square"),
        ("1 2/3.5 0", "'3.5' is no tile"),
        ("1 2/-3 0", "'-3' is no tile"),
        ("1 2/\u00b3 0", "is no tile"),
        ("1 2/0 " + "9" * 5000, "is no tile"),
        ("2x3:1,2,3,0", "a 2x3 board has 6 squares, not 4"),
        ("2x3:1 2 3/4 5 0", "row 1 has 3 squares, where a row has 2"),
        ("0x0:1", "not 0x0"),
        ("board:1,2,3,0", "'board' before the colon is no size"),
        ("0", "one number is no board"),
        ("1230", "put spaces between the tiles"),
        ("1234567 8", "0 for the gap"),
        ("7,1 3 0/4 5 2,6", "spaces separate some of the tiles, and not others"),
        ("12345678", "8 numbers do not fill a square"),
        ("1 0/3 2" + " " * 200_000, "at most 200,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_board(text, reason):
    with pytest.raises(InvalidBoardError, match=reason):
        parse_board(text)


@pytest.mark.parametrize(
    ("text", "size"),
    [("8", (3, 3)), (" 15 ", (4, 4)), ("9999", (100, 100)), ("2x2", (2, 2)), ("100 X 3", (100, 3))],
)
def test_sizes(text, size):
    assert parse_size(text) == size


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("3", "for 3x3 give 8"),
        ("4", "for 4x4 give 15"),
        ("16", "for 4x4 give 15"),
        ("2", "or give columns x rows"),
        ("0", "a size counts tiles"),
        ("102", "a size counts tiles"),
        ("10200", "not 101x101"),
        ("1x5", "not 1x5"),
        ("5x101", "not 5x101"),
        ("eight", "'eight' is no size"),
    ],
)
def test_what_is_no_size(text, reason):
    with pytest.raises(InvalidBoardError, match=reason):
        parse_size(text)


def test_tiles_line_up_on_the_right():
    board = parse_board("1 2 3 4/5 0 7 8/9 10 11 6")
    assert format_board(board) == " 1  2  3  4\n 5     7  8\n 9 10 11  6"
    assert format_board(parse_board("1 2 3 4 5/6 7 8 0 9")) == "1 2 3 4 5\n6 7 8   9"


def test_an_error_can_be_sent_to_another_process():
    with pytest.raises(InvalidBoardError) as raised:
        parse_board("1 2/z 0")
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
