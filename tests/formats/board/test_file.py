import json
from itertools import chain, repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlequest import Board, PuzzleError, parse_board
from puzzlequest.formats.board.file import MAX_BYTES, read_board_file, read_boards
from puzzlequest.formats.board.table import parse_columns
from puzzlequest.formats.board.text import format_board, format_generated

A, B = "1 2 3/4 0 6/7 5 8", "8 6 7/2 5 4/3 0 1"
GRID_A, GRID_B = A.replace("/", "\n"), B.replace("/", "\n")
FLAT_A, FLAT_B = A.replace("/", " "), B.replace("/", " ")
CSV_A, CSV_B = FLAT_A.replace(" ", ","), FLAT_B.replace(" ", ",")
FIFTEEN = "1 2 3 0/5 6 7 4/9 10 11 8/13 14 15 12"


def entries(text, goal=None, gap="", columns=None, skipped=None):
    lines = text.split("\n") if isinstance(text, str) else text
    return read_boards(
        lines,
        goal,
        gap,
        columns and parse_columns(columns),
        ([] if skipped is None else skipped).append,
    )


def read(text, goal=None, gap="", columns=None):
    return [str(entry) for _, entry in entries(text, goal, gap, columns)]


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"[[{CSV_A}], [{CSV_B}],]",
        f'["{A}", "{B}", ]',
        f"# two\n// boards\n% here\n{FLAT_A} # easy\n,,,\n{FLAT_B}\n",
        f"{GRID_A}\n{GRID_B}",
        f"{GRID_A}\n\n{GRID_B}".replace("\n", "\n\n"),
        f"{GRID_A}\n{FLAT_B}",
        f"2\n{FLAT_A}\n{FLAT_B}",
        f"2\n3\n{GRID_A}\n2\n3\n{GRID_B}\n31\n-1",
        f"3 3\n{GRID_A}\n3x3\n{GRID_B}",
        f"Test set 1, 2024\n=====\nPuzzle 1:\n{GRID_A}\nMoves: 2\n\nPuzzle 2:\n{GRID_B}",
        f"```text\n{GRID_A}\n{GRID_B}\n```",
        f"Easy: {FLAT_A}\nHard: {FLAT_B}",
        f"Easy\n{FLAT_A}\nHard\n{FLAT_B}",
        "123\n406\n758\n\n867\n254\n301",
        "1,2,3,\n4,,6,\n7,5,8,\n,,,\n8,6,7,\n2,5,4,\n3,,1,",
        "a = [[1, 2, 3],\n     [4, 0, 6],\n     [7, 5, 8]]\n[[8 6 7]\n [2 5 4]\n [3 0 1]]",
        "|1|2|3|\n|-|-|-|\n|4| |6|\n|7|5|8|\n\n|8|6|7|\n|2|5|4|\n|3| |1|",
        f" 8  {FLAT_A}\n 9  {FLAT_B}",
        f"1 {FLAT_A} 2 2 1,276\n2 {FLAT_B} 21 31 276,361,933",
        f"{FLAT_A} 2\n{FLAT_B} 31",
        f"1. {FLAT_A} (2 moves)\n2. {FLAT_B} (31 moves, the hardest)",
        f"1: {A}\n2: {B}",
        f"1 {A} 2\n2 {B} 31",
        f"1\t{FLAT_A}\t2\n2\t{FLAT_B}\t31",
        f"very easy;{CSV_A};2\nhard;{CSV_B};31",
        f'board,moves\n"[{CSV_A}]",2\n"[{CSV_B}]",31',
        f"id,t1,t2,t3,t4,t5,t6,t7,t8,t9,moves\n0,{CSV_A},2\n1,{CSV_B},31".replace(",0,", ",,"),
        f",0,1,2,3,4,5,6,7,8\n0,{CSV_A}\n1,{CSV_B}",
        f"id,1,2,3,4,5,6,7,8,9\n0,{CSV_A}\n1,{CSV_B}",
        f",0,1,2,3,4,5,6,7,8\n8,{CSV_A}\n1,{CSV_B}",  # the header alone says which 8 is the id
        "A B C\nD _ F\nG E H\n\nH F G\nB E D\nC _ A",
        "ABC\nD_F\nGEH\nHFG\nBED\nC_A",
        "id,board\n1,abcd_fgeh\n2,hfgbedc_a",
        f"Exported 05/01/2030 09:30\nid;board\n1;{A}\n2;{B}",
        f'```json\n[{{"name": "#1", "board": "{A}"}}, {{"name": "#2", "board": "{B}"}}]\n```',
        "123 406 758\n867 254 301",
        'id,board,moves\n1,"123 406 758",2\n2,"867 254 301",31',
        "very easy\t123/4_6/758\tDR\nvery hard\t867/254/3_1\tno moves",
        "\n".join(f'{{"board": "{each}", "slid": {[5, 8, 6] * 5}}}' for each in (A, B)),
        "123406758 2\n867254301 31",
        f'{{"id": 1, "tiles": [{CSV_A}]}}\n{{"id": 2, "tiles": [{CSV_B}]}}',
        f"[[{CSV_A}], [{CSV_B}]]",
        json.dumps([{"id": 1, "tiles": parse_board(each).tiles} for each in (A, B)], indent=2),
        f'[{{"board": "{A}"}}, {{"board": "{B}"}}]',
        json.dumps([{"name": "No. #1", "board": each} for each in (A, B)], indent=2),
        "\n".join(json.dumps({"board": each, "path": [each, A, B]}) for each in (A, B)),
        ',board,n\n0,"[[1 2 3]\n [4 0 6]\n [7 5 8]]",2\n1,"[[8 6 7]\n [2 5 4]\n [3 0 1]]",31',
        f'{{"board": "{A}"}}\n# {{"board": "{A}"}}\n{{"board": "{B}"}}',
        f"Goal: 2\n{A}\nTarget 2024\n{B}",
        f'"Puzzle #1",{A}\n"Puzzle #2",{B} # hard',
        f"Start: {A}\nGoal: 1 2 3/4 5 6/7 8 0\nStart: {B}",
        f"[\n  [{CSV_A}],\n  [{CSV_B}]\n]",
        f"| id | board |\n| --- | --- |\n| 1 | {A} |\n| 2 | {B} |",
    ],
)
def test_ways_to_hold_two_boards(text):
    assert read(text) == [A, B]


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (FIFTEEN.replace("/", "\n"), FIFTEEN),
        ("1230\n5674\n9ab8\ndefc", FIFTEEN),
        ("C D E F\n1 2 3 4\n5 6 7 8\n9 A B 0", "12 13 14 15/1 2 3 4/5 6 7 8/9 10 11 0"),
        ("1 2 3\n4 0 5\n6 7 8", "1 2 3/4 0 5/6 7 8"),
        ("2 3\n1 2 3\n0 4 5", "1 2 3/0 4 5"),
        ("3 2\n1 2\n3 4\n5 0", "1 2/3 4/5 0"),
        ("3 x 2\n1 4 5", "3 0 2/1 4 5"),
        ("2;;3\n5;6;8\n7;1;4", "2 0 3/5 6 8/7 1 4"),
        ("1 1 2 3/4 0 5 1", "1 2 3/4 0 5"),
        ("7\t1 3 0/4 5 2\t6", "1 3 0/4 5 2"),
        ("id\tboard\tmoves\n1\t1 2 0/4 5 3\t7", "1 2 0/4 5 3"),
        (
            "1 2 3 4 5 6 7 8 0\n10 11 12 13 14 15 16 17 9",
            "1 2 3 4 5 6 7 8 0/10 11 12 13 14 15 16 17 9",
        ),
        ('name;board\np1;"423/_15"', "4 2 3/0 1 5"),
        ('name;board\np1;"\t1\t3/2\t4\t5"', "0 1 3/2 4 5"),
        ("name,board\nfirst,1230 5674 9ab8 defc", FIFTEEN),
        (f"x1 x2 x3 x4 x5 x6 x7 x8 x9\n{FLAT_A}", A),
        ("3 2\n1 0", "3 2/1 0"),
        ("0,2,1,3,", "0 2/1 3"),
        ("3 2\n1 0\n6", "3 2/1 0"),
        ("0,1,2,3,4,5,6,,7,8", "1 2 3/4 5 6/0 7 8"),
        (json.dumps(parse_board(A).rows, indent=2), A),
    ],
)
def test_a_part_of_a_board_is_not_taken_for_one(text, board):
    assert read(text) == [board]


def test_a_board_that_begins_by_counting_is_no_header():
    text = ",1,2,3,4,5,6,7,8,9,10,11,12,13,15,14\n" + FIFTEEN
    assert read(text) == ["0 1 2 3/4 5 6 7/8 9 10 11/12 13 15 14", FIFTEEN]


def test_boards_are_known_by_their_first_lines():
    assert [line for line, _ in entries(f"2\n\n{GRID_A}\n# next\n{GRID_B}")] == [3, 7]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1 2 3\n4 0 5\n6 7 5", "in the grid from line 1 to 3, tile 5 is repeated"),
        ("1 2 3\n4 0 5\n6 7", "the size 6x7 has no board after it"),
        (f"{GRID_A}\n3 3", "the size 3x3 has no board after it"),
        ("6 7 oops\n1 2 3\n4 0 5", "'oops' is no tile"),
        ("3 3\n1 2 3\n4 0 5", "the board is 3x2, not 3x3 as line 1 states"),
        ("1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 15", "tile 15 is repeated"),
        (f"{GRID_A}\n1 2 3\n4 z 5\n6 7 8", "'z' is no tile"),
        (f"{GRID_A}\n1 2 3\n4 0 5", "has 2 rows, and one before it has 3"),
        ("3 1 2/4 0 5,5/6 7 8", "spaces separate some of the tiles"),
        ("0 1 6 8 2 7 4 3 5 0\n1 0 3 4 4 7 8 1 2 6 5", "the board could be"),
        ("1 2 3 3 5 6 0 7 8,1 2 3 4 5 6 7 8 0", "18 numbers do not fill a square"),
        ("1 2 3 4 5 6 7 8 0\n10 11 12 13 14 15 16 17 17", "tile 17 is repeated"),
        (f"[[{CSV_A}],[{CSV_B}],{CSV_A}]]".replace(",", ", "), "is repeated"),
        ("A B C\nD _ F\nG E E", "tile 5 is repeated"),
        ("123\n405\n677", "tile 7 is repeated"),
        ("2 3\n1 2 3 0 4 5", "6 numbers do not fill a square"),
        ("1 2 3 4 5 6 7 0 8 9 10 11\n" * 50, "12 numbers do not fill a square"),
        ("1 2 3 4 5 6 7 8 0 10 11 12 13 14 15", "15 numbers do not fill a square"),
        ("1 2 3 4 5 6 7 8 9\n" * 50, "if 9 stands for it"),
        ("id,a,b,c,d,e,f,g,h,i\n0,1,2,3,4,5,6,8,7,", "--columns 1-9 or --columns 2-10"),
        (f"t9,t8,t7,t6,t5,t4,t3,t2,t1\n{CSV_A}", "columns are out of order"),
        (f"id,r1c1,r2c1,r3c1,r1c2,r2c2,r3c2,r1c3,r2c3,r3c3\n1,{CSV_A}", "out of order"),
        (f"8 {FLAT_A}", "--columns 1-9 or --columns 2-10"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_message(text, reason):
    [message] = read(text)
    assert reason in message


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("3 2 2\n\n1 2 3\n0 4 5\n\n4 1 2\n5 0 3", 1, "put # before it"),
        ("2.5\n\n1 2 3\n4 0 5\n7 8 6", 1, "put # before it"),
        (f"{GRID_A}\n\n1 2 3\n4 z 5\n6 7 8", 6, "'z' is no tile"),
        (f"{GRID_A}\n\n1 2 3\n4 0 5 9 9\n6 7 8", 6, "row 2 has 5 squares"),
        ("1 2 3\n4 0 5 9\n6 7 8", 2, "row 2 has 4 squares"),
        ("1 2 3\n4 z 5\n6 7 8", 2, "'z' is no tile"),
        ("Puzzle 1:\n1 2 3\n4 0 4\nPuzzle 2:\n1 2 3\n4 0 5", 2, "tile 4 is repeated"),
        ("2 3\n1 2 3\n0 3 5\n2 3\n1 0 3\n4 2 5", 2, "tile 3 is repeated"),
    ],
)
def test_a_refusal_blames_the_right_line(text, line, reason):
    [(blamed, error)] = entries(text)
    assert (blamed, reason in str(error)) == (line, True)


@pytest.mark.parametrize(
    ("between", "width", "height"),
    [("\n", 101, 101), ("/", 101, 101), (" ", 101, 101), ("\n", 101, 2), ("\n", 2, 101)],
)
def test_a_board_that_is_too_large_is_told_the_limit(between, width, height):
    rows = (" ".join(map(str, range(at, at + width))) for at in range(0, width * height, width))
    [message] = read(text := between.join(rows))
    assert "100x100" in message
    if width > 2:
        assert "100x100" in read(f"{width} {height}\n{text}")[0]


def test_a_bad_line_among_columns_is_reported_and_the_rest_go_on():
    first, bad, words, last = read(f"id board\n1 {FLAT_A}\n2 1 2 3 4 0 6 7 8 8\n3 oops\n4 {FLAT_B}")
    assert (first, last) == (A, B)
    assert "tile 8 is repeated" in bad
    assert "too few columns" in words


def test_a_damaged_line_of_json_is_a_bad_line():
    bad, good = read(f'{{"id": 1 "tiles": [{CSV_A}]}}\n{{"id": 2, "tiles": [{CSV_B}]}}')
    assert (bad.endswith("is not valid JSON"), good) == (True, B)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"[[{CSV_A}], [8,6,7,2,5 4,3,0], [8,6,7,2,5,4,3,0,z]]", "neither valid JSON (see '"),
        ('["123406758", "8672543', "neither valid JSON"),
        (f'[{{"board": "{A}", "board": "{B}"}}]', "a key twice"),
        (f'{{"goal": "1 2 3/4 5 6/7 8 0", "puzzles": ["{A}", "{B}"]}}', "as a JSON list"),
        (f'{{"goal": "{A}", "puzzles": ["867254301", "123456708"]}}', "as a JSON list"),
        (f'{{"columns": {list(range(9))}, "data": [[{CSV_A}], [{CSV_B}]]}}', "as a JSON list"),
        (f'{{"a": "{A}", "b": "8 6 7/2 5 4/3 0 0", "c": "8 6 7/2 5 4/3 0"}}', "as a JSON list"),
        ("Boards\n[123406758, 13425786]", "give --columns"),
    ],
)
def test_json_in_which_a_board_could_be_lost_is_refused(text, reason):
    [message] = read(text, "last")
    assert reason in message


def test_each_item_of_a_json_list_is_a_board_or_a_bad_line():
    first, bad, last = read("[123406758, 13425786, 867254301]")
    assert (first, bad.startswith("8 numbers"), last) == (A, True, B)


def test_an_array_that_is_cut_short_does_not_swallow_the_next():
    bad, good = read('1,"[[1 2 3]\n [4 0 6]\n2,"[[8 6 7]\n [2 5 4]\n [3 0 1]]"')
    assert (bad.startswith("in --columns 2"), good) == (True, B)


def test_no_line_that_holds_anything_is_skipped_in_silence():
    skipped = []
    text = f"# mine\nLocked: 2\n3x3\n-----\n\n{GRID_A}\n2"
    assert list(entries(text, skipped=skipped)) == [(6, parse_board(A))]
    assert skipped == [(1, "# mine"), (2, "Locked: 2"), (9, "2")]


@pytest.mark.parametrize(
    ("text", "gap"),
    [
        ("1 2 3\n4 9 6\n7 5 8", "9"),
        ("id,board\n9,1 2 3 4 9.0 6 7 5 8", "9"),
        ("1234G6758", "g"),
        ("ABCD#FGEH", "#"),
        ("A B C\nD X F\nG E H", "x"),
        ("1,2,3\n4,#,6\n7,5,8", "#"),
    ],
)
def test_a_gap_of_the_users_own(text, gap):
    assert read(text, gap=gap) == [A]
    assert not any(isinstance(entry, Board) for _, entry in entries(text))


@pytest.mark.parametrize(
    ("head", "lines"),
    [
        ([], [A]),
        (["id,board"], [f"1,{A}"]),
        (["Boards"], [FLAT_A]),
        (["id,t1,t2,t3,t4,t5,t6,t7,t8,t9"], [f"1,{CSV_A}"]),
        (["1000"], GRID_A.split("\n")),
    ],
)
def test_the_first_board_comes_before_the_file_ends(head, lines):
    endless = chain(head, chain.from_iterable(repeat(lines)))
    assert str(next(entries(endless))[1]) == A


def test_a_fault_ends_grids_and_withholds_the_board_before_but_a_list_goes_on():
    lines = f"Boards\n{FLAT_A}\n1 1 3 4 0 6 7 5 8\n{FLAT_B}"
    assert read(lines) == [A, "tile 1 is repeated, and tile 2 is missing", B]
    first, fault = read(f"{GRID_A}\n{GRID_B}\n1 2 3\n4 0 5\nNext\n{GRID_B}")
    assert first == A
    assert fault.startswith("this grid has 2 rows, and one before it has 3")


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (f"8 {FLAT_A}", "2-10"),
        (f"{FLAT_A} 9", "1-9"),
        (f"board,h1,h2,h3,h4,h5,h6,h7,h8,h9\n{A}{',2' * 9}", "1"),
        (f"{B}\t{A}\t{B}", "2"),
    ],
)
def test_naming_the_columns_settles_a_table(text, columns):
    [message] = read(text)
    assert "--columns" in message
    assert read(text, columns=columns) == [A]
    assert read(text, columns="40") == ["no line has a board in --columns 40"]


def test_a_larger_board_in_a_table_is_not_cut_down_to_the_columns():
    text = f"1 {FLAT_A}\n2 1 2 3 4 5 6 7 8 0 10 11 12 9 13 14 15"
    assert read(text)[0].endswith("give --columns 2-10 or --columns 2-17")
    first, bad = read(text, columns="2-10")
    assert (first, "only a part" in bad) == (A, True)


def test_a_slip_on_the_first_line_does_not_choose_the_columns():
    bad, good = read("1;12340675;123456780\n2;867254301;123456780")  # not the goals' column
    assert (bad.startswith("in --columns 2,"), good) == (True, B)
    text = f"1 {FLAT_A[2:]} 39\n2 {FLAT_B} 31"  # the id stands in for a lost tile
    [message] = read(text)
    assert "--columns 2-10" in message
    bad, good = read(text, columns="2-10")
    assert (bad.startswith("in --columns 2-10"), good) == (True, B)


def test_a_damaged_last_row_leaves_no_smaller_board():
    [message] = read("1 2 3 0 4 5 6 7 8\n10 11 12 13 14 15 16 17 z9")
    assert "'z9' is no tile" in message


def test_a_board_of_another_size_than_the_goal_is_a_bad_line():
    assert read(f"{FIFTEEN}\n{A}", parse_board(B)) == ["the goal is 3x3, but the board is 4x4", A]


def test_an_extra_number_on_the_first_line_of_a_list_is_blamed():
    [(line, bad), (_, good)] = entries(f"3 {FLAT_A}\n{FLAT_B}")
    assert (line, str(good)) == (1, B)
    assert "10 numbers" in str(bad)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n"])
def test_a_file_as_people_save_it(save, encoding, end):
    path = save(f"Caf\xe9\n{GRID_A}\n\n{GRID_B}\n\x1a".replace("\n", end).encode(encoding))
    found = read_board_file(str(path), None, "", None, [].append)
    assert [(line, str(board)) for line, board in found] == [(2, A), (6, B)]


def test_files_that_are_not_read(save):
    with open(large := save(f"{A}\n", "large"), "ab") as file:
        file.truncate(MAX_BYTES + 1)
    binary = save(b"\x89PNG\r\n\x1a\n\0\0")
    for path, reason in [(large, "too large"), (binary, "binary"), (large.parent, "a folder")]:
        with pytest.raises((PuzzleError, OSError), match=reason):
            next(read_board_file(str(path), None, "", None, [].append))


def test_an_error_in_a_cell_is_no_comment():
    bad, good = read(f"id,board\n1,#N/A,{CSV_A[2:]}\n2,{CSV_B}")
    assert "'#N' is no tile" in bad
    assert good == B


@pytest.mark.parametrize("first", ["ABCDEFGxH", "ABCDEFGHIJKLMNN_"])
def test_a_faulty_board_of_letters_is_no_title(first):
    [(line, bad), (_, good)] = entries(f"{first}\nABCD_FGEH")
    assert (line, isinstance(bad, Board), str(good)) == (1, False, A)


def test_words_among_plain_boards_are_a_bad_line():
    assert read(f"{A}\noops\n{B}")[1].startswith("'oops' is no tile")


@pytest.mark.parametrize(
    "text",
    [
        f"3 {FLAT_A} {FLAT_B}",
        f"{FLAT_A} {FLAT_B} 29",
        f"{FLAT_A} -> {FLAT_B}",
        f'{{"start": [{CSV_A}], "goal": [{CSV_B}]}}',
        f'{{"goal": [{CSV_B}], "start": [{CSV_A}]}}',
        f"start,goal\n{A},{B}",
        "123406758 867254301 29",
        f"Start:\n{GRID_A}\nGoal state:\n{GRID_B}",
        f"Start 1: {A}\nGoal 1: {B}",
        f"Puzzle #1\n{GRID_A}\nGoal #1\n{GRID_B}",
        f"goal = {B}\nstart = {A}",
    ],
)
def test_a_goal_in_the_file_must_be_named(text):
    for goal in (None, "last"):
        [message] = read(text, goal)
        assert f'--goal "{B}"' in message
    assert read(text, parse_board(B)) == [A]


def test_of_two_boards_on_a_line_either_may_be_the_goal():
    text = f"goal,start\n1 2 3/4 5 6/7 8 0,{A}"
    assert "--goal last if it is the first" in read(text)[0]
    assert read(text, "last") == [A]


@pytest.mark.parametrize(
    ("text", "line", "name"),
    [
        ("2 8 3\n1 6 4\n7 0 5\n\n1 2 3\n8 0 4\n7 6 5", 5, "spiral"),
        (f"0,1,2,3,4,5,6,7,8\n{CSV_A}", 1, "first"),
        (f"{A}\n0 1 2/3 4 5/6 7 8", 2, "first"),
    ],
)
def test_a_first_or_second_board_that_is_another_goal_asks_for_the_goal(text, line, name):
    [(blamed, error)] = entries(text)
    assert (blamed, f"--goal {name}" in str(error)) == (line, True)
    for goal in (name, "last"):
        assert [type(board) for _, board in entries(text, goal)] == [Board, Board]


@pytest.mark.parametrize("board", ["0 1 2/3 4 5/6 7 8", "0 1 2/3 4 5", "1 2/0 3"])
def test_a_shuffle_that_is_a_named_goal_still_reads(board):
    assert read(format_generated(parse_board(board))) == [board]


LAYOUTS = [
    lambda number, board: format_board(board),
    lambda number, board: f"{board.width}\n" + str(board).replace("/", "\n"),
    lambda number, board: f"{number} " + " ".join(map(str, board.tiles)),
    lambda number, board: " ".join(map(str, board.tiles)) + f" {number}",
    lambda number, board: f"{number}," + ",".join(str(tile or "") for tile in board.tiles) + ",7",
    lambda number, board: f"{number}\t{board}\t{number}",
]


@settings(max_examples=60)
@given(st.data(), st.sampled_from(LAYOUTS), st.sampled_from([3, 4]), st.integers(0, 16))
def test_a_file_gives_its_own_boards_or_one_refusal(data, layout, side, first_id):
    tiles = data.draw(st.lists(st.permutations(range(side * side)), min_size=1, max_size=4))
    boards = [Board(each, side) for each in tiles]
    text = "\n".join(layout(number, board) for number, board in enumerate(boards, first_id))
    found = [entry for _, entry in entries(text, "last")]
    assert found == boards or (len(found) == 1 and not isinstance(found[0], Board))
