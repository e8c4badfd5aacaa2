from contextlib import suppress
from pathlib import Path
from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlequest import (
    InvalidMazeError,
    Maze,
    PuzzleError,
    check_maze,
    draw_maze,
    generate_maze,
    load_maze,
    move,
    read_maze,
    solve_maze,
)
from puzzlequest.formats.maze.check import check_text
from puzzlequest.formats.maze.text import parse_maze
from tests import maze_oracle as oracle
from tests.support import MAZE1

OPEN = "#A#  \n#   #\n## #B"
MAP = "type octile\nheight 3\nwidth 4\nmap\n@@OT\n@.GS\nW.@.\n"
SAVED = {
    "no final newline": lambda text: text,
    "empty lines": lambda text: f"\n \n{text}\n\n\t\n",
    "indent": lambda text: indent(text, "    "),
    "tab indent": lambda text: indent(text, "\t"),
    "non-breaking spaces": lambda text: indent(text, "  ").replace(" ", "\xa0"),
    "lower case": str.lower,
    "title": lambda text: f"My first maze\n{text}",
    "title over an indent": lambda text: f"D\xe9dale n\xb01:\n\n{indent(text, '  ')}",
    "heading": lambda text: f"# Maze #1\n{text}",
    "underlined title": lambda text: f"Level 2\n=======\n{text}",
    "size": lambda text: f"5 5\n{text}",
    "size with an x": lambda text: f"5x5\n{text}",
    "two sizes": lambda text: f"5\n5\n{text}",
    "fence": lambda text: f"```\n{text}\n```\n",
    "fence in prose": lambda text: f"### A\nUse # for walls.\n```text\n{text}\n```\nP\n",
    "unclosed fence": lambda text: f"```text\n{text}",
    "signature": lambda text: f"{text}\n\nmade by the teacher",
    "double spacing": lambda text: text.replace("\n", "\n\n"),
}
SAVED_WITH_A_BORDER = {
    "spaces after the last wall": lambda text: text.replace("\n", "  \n"),
    "blanks after some walls": lambda text: text.replace("\n", " \t\n", 2),
    "a title that is nearly a hint": lambda text: f"Beginner's dead ends\n{text}\nSource: me",
    "an underline as wide as the maze": lambda text: f"Title\n-----\n{text}",
    "a list in a title": lambda text: f"Moves: [(x, y), (y, x)]\n{text}",
    "a deep heading": lambda text: f"##### Maze #####\n{text}",
}


@pytest.mark.parametrize("way", [*SAVED, *SAVED_WITH_A_BORDER])
def test_how_a_maze_was_saved_changes_nothing(way, tmp_path):
    text = (SAVED | SAVED_WITH_A_BORDER)[way](MAZE1)
    assert parse_maze(text) == (Maze(MAZE1), (), (1, 1))
    (path := tmp_path / "maze.txt").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert load_maze(path) == MAZE1
    assert check_maze(path) == check_maze(Maze(MAZE1))


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize(
    ("text", "options"),
    [
        (OPEN, {}),
        (MAZE1.replace("#", "X"), {}),
        ("+--+--+--+\n|S      E|\n+--+--+--+", {"walls": "+-|"}),
        ("11111111\n10000001\n11111111", {"walls": "1", "start": (1, 1), "goal": (1, 5)}),
    ],
)
def test_nor_does_it_in_a_dialect(way, text, options):
    assert parse_maze(SAVED[way](text), **options) == parse_maze(text, **options)


@pytest.mark.parametrize("way", [way for way in SAVED if way != "signature"])
def test_nor_in_a_moving_ai_map(way):
    ends = {"start": (1, 1), "goal": (2, 3)}
    assert parse_maze(SAVED[way](MAP.rstrip()), **ends) == parse_maze(MAP, **ends)


@pytest.mark.parametrize(
    ("text", "options", "plain", "start", "note"),
    [
        ("XXXX\nX PX\nXXXX", {}, "####\n# P#\n####", (1, 1), "'X' as wall"),
        ("####\n#.P#\n####", {}, "####\n# P#\n####", (1, 1), "'.' as floor"),
        ("####\n#PA#\n####", {}, "####\n#P #\n####", (1, 2), "A at (1, 2) as the start"),
        ("####\n#PS#\n####", {}, "####\n#P #\n####", (1, 2), "S at (1, 2) as the start"),
        *[
            (f"####\n#S{g}#\n####", {}, "####\n# P#\n####", (1, 1), f"{g} at (1, 2) as the goal")
            for g in "BEFG"
        ],
        ("#####\n#SPE#\n#####", {"goal": "P"}, "#####\n# P #\n#####", (1, 1), "'E' as floor"),
        ("#####\n#APP#\n#####", {"start": (1, 2), "goal": (1, 1)}, "#####\n#P  #\n#####", (1, 2),
         "'P' as floor"),
        (" # # # #\n #   P #\n # # # #", {}, "####\n# P#\n####", (1, 1), "spaced"),
        (OPEN, {}, "# #  \n#   #\n## #P", (0, 1), "open border"),
        ("#  B\n# \nA    ", {"lines": (1, 3)}, "#  P#\n# ###\n     ", (2, 0), "open border"),
        ("#  B\n# \nA   #", {}, "#  P#\n# ###\n    #", (2, 0), "open border"),
        ("####\n# P \n####", {}, "####\n# P \n####", (1, 1), "open border"),
        ("#####\n#.P#.\n#####", {}, "#####\n# P# \n#####", (1, 1), "open border"),
        ("#####\n# P# \n#####", {}, "#####\n# P# \n#####", (1, 1), "open border"),
        ("A#.\n   \n.#B", {}, " # \n   \n #P", (0, 0), "open border"),
        ("S..\n..G", {}, "   \n  P", (0, 0), "open border"),
        ("#####\n#o-Z#\n#|#e#\n#####", {"walls": "#", "start": (1, 1)},
         "#####\n#  Z#\n# #P#\n#####", (1, 1), "'-|' as floor"),
        ("wwww\nw#Pw\nwwww", {"walls": "w", "start": "#"}, "####\n# P#\n####", (1, 1),
         "'W' as wall"),
        ("\u2588\u2588\u2588\n\u2588\xb7P", {"walls": "\u2588", "start": (1, 1)}, "###\n# P",
         (1, 1), "as wall"),
        ("11 11\n" + "\n".join(["1" * 11, *["1" + "0" * 9 + "1"] * 9, "1" * 11]),
         {"walls": "1", "start": (1, 1), "goal": (1, 2)},
         oracle.put("\n".join(["#" * 11, *["#" + " " * 9 + "#"] * 9, "#" * 11]), (1, 2), "P"),
         (1, 1), "'0' as floor"),
        (MAP, {"start": (1, 1), "goal": (2, 3)}, "####\n#   \n# #P", (1, 1), "Moving AI map"),
    ],
)  # fmt: skip
def test_a_dialect_is_read_with_a_note_of_one_line(text, options, plain, start, note):
    maze, (line,), _ = parse_maze(text, "f", **options)
    assert maze == Maze(plain, start)
    assert line.startswith("Note: f: read ")
    assert note in line
    assert "\n" not in line
    assert f"{start} as the start; " in line
    assert line.endswith(f"{maze.goal} as the goal.")


@pytest.mark.parametrize(
    ("text", "options", "place", "mend"),
    [
        ("#####\n#\tP#\n#####", {}, "line 2, column 2", "write a space"),
        ("#####\n#\t P#\n#####", {"walls": "#"}, "line 2, column 2", "write a space"),
        (
            MAZE1.replace("  ", " "),
            {},
            "line 2, column 4",
            "4 squares and the maze is 5 wide.*collapses",
        ),
        (MAZE1.replace("  ", " ").replace("\n", " \n"), {}, "line 2, column 4", "collapses"),
        (MAZE1.replace("Z", "Z "), {}, "line 2, column 6", "remove 1"),
        (indent(MAZE1, "  ").lstrip(), {}, "line 1, column 1", "indented unlike"),
        (f"{MAZE1}\n\n{MAZE1}", {}, "line 6, column 1", "holds one maze"),
        ("A#\n\n B", {}, "line 2, column 1", "fill it with dots"),
        (MAP.replace("GS", "G"), {}, "line 6", "3 squares and the maze is 4 wide"),
        (MAP.replace("height 3", "height 4"), {}, "line 4", "says 4x4, and the rows are 4x3"),
        (MAP.replace("GS", "GS\n"), {}, "line 4", "the rows are 4x4"),
        (f"{MAZE1}\nThe second maze\n{MAZE1}", {}, "line 6", "text among the rows"),
    ],
)
def test_a_damaged_row_gets_its_place_and_a_way_to_mend_it(text, options, place, mend):
    with pytest.raises(InvalidMazeError, match=f"^f, {place}: .*{mend}"):
        parse_maze(text, "f", **options)


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("", {}, "no maze here"),
        ("Dear teacher,\nthe dog ate it.", {}, "are not read"),
        (MAZE1.replace("P", " "), {}, "goal=.* no goal is marked"),
        (MAP, {}, "give start= and goal="),
        (MAP.replace("3", "three"), {}, "says 4xthree"),
        (MAZE1, {"start": (5, 0)}, "outside the maze, which ends at .4, 4."),
        (MAZE1, {"goal": (-1, 1)}, "outside the maze"),
        (MAZE1, {"lines": (3, 2)}, "first line and then its last"),
        (MAZE1, {"lines": (8, 9)}, "no maze here"),
        (MAZE1, {"walls": ""}, "name the walls"),
        (MAZE1, {"walls": "+ -"}, "no space"),
        ("#" * 4002, {}, "at most 4001x4001, and this one is 4002x1"),
        ("##\n" * 4002, {}, "this one is 2x4002"),
        ("\n" * 10_001, {}, "10,000 lines"),
        ("#" * 10_001, {}, "10,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_has_no_one_place(text, options, reason):
    with pytest.raises(PuzzleError, match=reason):
        parse_maze(text, **options)


def test_the_widest_and_the_tallest_maze_are_read():
    wide = "\n".join(["#" * 4001, "#" + " " * 3998 + "P#", "#" * 4001])
    tall = "\n".join(["###", *["# #"] * 3998, "#P#", "###"])
    assert [parse_maze(f"Big\n{text}\n").maze.text for text in (wide, tall)] == [wide, tall]


@pytest.mark.parametrize("text", [MAZE1, OPEN, "######\n# P###\n######\n######", "A....\n....B"])
@pytest.mark.parametrize("typo", "?3o\u2588")
def test_a_row_with_a_typo_is_never_dropped_as_a_title(text, typo):
    for row, column in oracle.squares(text):
        with pytest.raises(InvalidMazeError, match=f"once, at .{row}, {column}.: line {row + 2}, "):
            parse_maze("Title\n" + oracle.put(text, (row, column), typo))


def test_a_code_page_spoils_no_title_or_space_and_is_named_where_it_matters(save):
    saved = f"D\xe9dale\n{MAZE1}".replace(" ", "\xa0").encode("cp1252")
    assert read_maze(save(saved, "a.txt")) == Maze(MAZE1)
    assert read_maze(save(f"\u041b\u0430\u0437\n{MAZE1}".encode("cp1251"), "b.txt")) == Maze(MAZE1)
    with pytest.raises(InvalidMazeError, match=r"(?s)'\\xa7' once.*not in UTF-8"):
        read_maze(save(MAZE1.replace("P", "\xa7").encode("cp1252"), "c.txt"))


def test_a_bundled_maze_never_passes_unseen_for_the_users_own(cli):
    bundled = cli("maze maze1", "q\ny\n")
    Path("maze1.txt").write_text("####\n# P#\n####")
    beside = cli("maze maze1", "q\ny\n")
    assert (bundled.stderr, beside.stdout) == ("", bundled.stdout)
    assert "not the maze1.txt in this folder" in beside.stderr
    with pytest.warns(UserWarning, match="not the maze1.txt in this folder"):
        assert load_maze("maze1") == MAZE1


class Array:
    """As little of a NumPy array as shows that it is no string, path or Maze."""

    def __iter__(self):
        return iter([[1, 1], [1, 0], [1, 1]])


@pytest.mark.parametrize("wrong", [Array(), MAZE1.split("\n"), None, 5])
@pytest.mark.parametrize(
    "function", [Maze, read_maze, load_maze, check_maze, solve_maze, draw_maze]
)
def test_a_wrong_type_for_a_maze_is_a_type_error(function, wrong):
    with pytest.raises(TypeError):
        function(wrong)


@pytest.mark.parametrize("wrong", [Array(), ["n"], None])
def test_a_wrong_type_for_a_direction_is_a_type_error(wrong):
    with pytest.raises(TypeError, match="direction as a string"):
        move(MAZE1, (1, 1), wrong)


def test_a_size_in_a_list_is_a_type_error():
    with pytest.raises(TypeError, match="each number by itself"):
        generate_maze([21, 9])


@pytest.mark.parametrize("choice", [{"walls": 1}, {"start": 2}, {"goal": Array()}, {"lines": 3}])
def test_a_wrong_type_for_a_choice_is_a_type_error(choice):
    with pytest.raises(TypeError):
        read_maze("maze1.txt", **choice)


def test_load_maze_escapes_the_name_in_its_error(tmp_path):
    (path := tmp_path / "a\u202e.txt").write_text(OPEN)
    with pytest.raises(InvalidMazeError, match=r"a\\u202e\.txt: this maze starts at"):
        load_maze(path)


def test_load_maze_raises_for_a_start_that_the_plain_form_cannot_hold(tmp_path):
    (path := tmp_path / "open.txt").write_text(OPEN)
    with pytest.raises(InvalidMazeError, match=r"starts at \(0, 1\)"):
        load_maze(path)
    assert read_maze(path).start == (0, 1)
    assert read_maze(path, start=(1, 2), goal=(0, 4), walls="#") == Maze(
        "# # P\n#   #\n## # ", (1, 2)
    )


@given(st.text("#### \n\n.PAXZb?5`\t,|+-[]", max_size=40), st.sampled_from([None, "#", "5X"]))
def test_any_text_is_read_or_refused_and_check_agrees(text, walls):
    with suppress(InvalidMazeError):
        assert parse_maze(text, walls=walls).maze.text.count("P") == 1
    if check_text(text).valid:
        assert oracle.is_valid(parse_maze(text).maze.text)
