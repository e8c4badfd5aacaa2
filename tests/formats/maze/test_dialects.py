"""Mazes as other people write them. The samples and their lengths are model-written."""

import json
from pathlib import Path

import pytest

from puzzlequest import InvalidMazeError, Maze, PuzzleError, generate_maze, read_maze
from puzzlequest.core.maze.routes import shortest_route
from puzzlequest.formats.maze.check import check_text
from puzzlequest.formats.maze.text import parse_maze

ONES = {"walls": "1"}
NUMBERED = {"walls": "1", "start": "2", "goal": "3"}
CORNERS = {"walls": "1", "start": (0, 0), "goal": (0, 2)}
PACMAN = "%%%%%%%\n% P   %\n% %%% %\n%   %.%\n%%%%%%%"
P_PLAYER = "#######\n#    P#\n# ### #\n#G    #\n#######"
LINES = "+--+--+--+\n|S       |\n+--+--+  +\n|E       |\n+--+--+--+"
TWO_WALLS = "10,10,10,10,10\n10,S,20,E,10\n10,5,5,5,10\n10,10,10,10,10"
READ = {
    "a list of walls": ("1,1,1,1,1\n1,S,2,E,1\n1,0,0,0,1\n1,1,1,1,1", {"walls": "1,2"}, 4),
    "a list of long walls": (TWO_WALLS, {"walls": "10,20"}, 4),
    "a list between spaces": ("S 20 E\n0 10 0\n0 0 0", {"walls": "10,20"}, 6),
    "a comma among walls": ("#####\n#S,E#\n# @ #\n#   #\n#####", {"walls": "#,@"}, 6),
    "decimal commas": ("0,0;1,0;0,0\n0,0;1,0;0,0\n0,0;0,0;0,0", CORNERS | {"walls": "1,0"}, 6),
    "indented JSON with openings": (
        json.dumps([[1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]], indent=2),
        ONES,
        3,
    ),
    "commas": ("S,1,0\n0,1,0\n0,1,F\n0,0,0", ONES, 6),
    "walled table": ("#,#,#\n#,S,#\n#,#,#\n#,P,#\n#,#,#", {}, None),
    "walled table, walls named": ("#,#,#\n#,S,#\n#,#,#\n#,P,#\n#,#,#", {"walls": "#"}, None),
    "wide cells": ("1,1,1,1,1\n1,20,0,21,1\n1,1,1,1,1", ONES | {"start": "20", "goal": "21"}, 2),
    "spreadsheet": ("Mine;;;;\n;;;;\n;X;X;X;X\n;X;S;;X\n;X;X;;X\n;X;E;;X\n;X;X;X;X\n;;;;", {}, 4),
    "quoted cells": ('"#","#","#"\n"S"," ","E"\n"#","#","#"', {}, 2),
    "trailing commas": ("S,0,0,\n1,1,0,\nE,0,0,", ONES, 6),
    "size and places": ("4,3\nS,0,0,0\n1,1,1,0\nE,0,0,0\n0,0\n2,0", ONES, 8),
    "headings": (",0,1,2\n0,2,0,0\n1,1,1,0\n2,3,0,0", NUMBERED, 6),
    "words": ("go,o,o\nwall,wall,o\nend,o,o", {"walls": "wall", "start": "go", "goal": "end"}, 6),
    "an array": ("int[][] maze = {\n  {2, 0, 0},\n  {1, 1, 0},\n  {3, 0, 0}\n};", NUMBERED, 6),
    "a list": ('[\n ["S", ".", "."],\n ["#", "#", "."],\n ["E", ".", "."]\n]', {}, 6),
    "NumPy": ("[[2. 0. 0.]\n [1. 1. 0.]\n [3. 0. 0.]]", NUMBERED, 6),
    "aligned numbers": (" 2  0  0\n-1 -1  0\n 3  0  0", NUMBERED | {"walls": "-1"}, 6),
    "wide digits": ("2,0,0\n\uff11,1,0\n3,0,0", NUMBERED, 6),
    "bars": ("S|0|0\n1|1|0\nE|0|0", ONES, 6),
    "Markdown": ("| S |   | X |\n|---|---|---|\n| X |   |   |\n| E |   | X |", {}, 4),
    "a framed table": ("\n+-+-+-+\n".join(["", "|S|0|0|", "|1|1|0|", "|E|0|0|", ""]), ONES, 6),
    "LaTeX": ("S & 0 & 1 \\\\\n1 & 0 & 1 \\\\\nE & 0 & 1 \\\\", ONES, 4),
    "JSON": ("[[2, 0, 0], [1, 1, 0], [3, 0, 0]]", NUMBERED, 6),
    "strings": ('maze = [\n    "S  ",\n    "## ",\n    "E  ",\n]', {}, 6),
    "indented JSON": (json.dumps([[2, 0, 0], [1, 1, 0], [3, 0, 0]], indent=2), NUMBERED, 6),
    "JSON with a key": (json.dumps({"maze": ["S..", "##.", "E.."]}, indent=2), {}, 6),
    "NumPy, wrapped": ("[[2 0\n  0]\n [1 1\n  0]\n [3 0\n  0]]", NUMBERED, 6),
    "a list of words": (
        "m = [\n['go', 'open', 'open'],\n['wall', 'wall', 'open'],\n['end', 'open', 'open'],\n]",
        {"walls": "wall", "start": "go", "goal": "end"},
        6,
    ),
    "a word in the first row": (",,start\n#,#,\nE,,", {"start": (0, 2), "lines": (1, 3)}, 4),
    "a heading for each column": ("left,middle,right\nS,0,0\n1,1,0\nE,0,0", ONES, 6),
    "MATLAB": ("A = [2 0 0; 1 1 0; 3 0 0];", NUMBERED, 6),
    "MATLAB, a row to a line": ("A = [\n2 0 0;\n1 1 0\n3 0 0\n];", NUMBERED, 6),
    "a row to a line": ("(3, 3)\n[2, 0, 0]\n[1, 1, 0]\n[3, 0, 0]", NUMBERED, 6),
    "a name for each row": ('m[0] = "S.."\nm[1] = "##."  # mid\nm[2] = "E.."', {}, 6),
    "rows appended": ("m = []\nm.append([2, 0, 0])\nm.append([1, 3, 0])", NUMBERED, 2),
    "JSON with more keys": ('{"name": "x", "maze": ["S..", "##.", "E.."], "level": 1}', {}, 6),
    "tuples": ("((2, 0, 0), (1, 1, 0), (3, 0, 0))", NUMBERED, 6),
    "a call for each row": ('m = [\n list("S.."),\n list("##."),\n list("E.."),\n]', {}, 6),
    "strings joined": ('String m = "S..\\n" +\n "##.\\n" +\n "E..\\n";', {}, 6),
    "a long string": ('maze = """\n#####\n#S E#\n#####\n"""', {}, 2),
    "escapes": (json.dumps(["S..", "\u2588\u2588.", "E.."]), {"walls": "\u2588"}, 6),
    "JSON with its ends": (
        '{"maze": [[0, 0, 0], [1, 1, 0]], "start": [0, 0], "end": [1, 2]}',
        ONES,
        3,
    ),
    "a list beside another": (
        "m = [[2,0,0],\n[1,1,0],\n[3,0,0]]\nways = [(0,1), (1,0)]",
        NUMBERED | {"lines": (1, 3)},
        6,
    ),
    "pandas": ("   0  1  2  3\n0  2  0  0  0\n1  1  1  0  0\n2  3  0  0  0", NUMBERED, 6),
    "a quoted comma": ('S,",",","\n#,#,","\nE,",",","', {"walls": "#"}, 6),
    "brackets for floor": ("S[]\n##]\nE[]", {"walls": "#", "lines": (1, 3)}, 6),
    "no wall and two floors": ("S.. \n.  E", {"walls": "#"}, 4),
    "a word in a wall of W": ("W,W,W\nW,go,W\nW,.,W\nW,end,W", {"start": "go", "goal": "end"}, 2),
    "a key": ("#####\n#S E#\n#####\nS = start, E = exit", {}, 2),
    "YAML": ("- [2, 0, 0]\n- [1, 1, 0]\n- [3, 0, 0]", NUMBERED, 6),
    "a list with comments": ("[[2, 0, 0],  # top\n [1, 1, 0],\n [3, 0, 0]]  # end", NUMBERED, 6),
    "rows that end in semicolons": ("2,0,1;\n1,0,1;\n3,0,1;", NUMBERED, 4),
    "lines and a row without walls": ("+--+--+\n|  |  |\n+  +--+\nS     E\n+--+--+", {}, 4),
    "strings in JSON": ('["S..", "##.", "E.."]', {}, 6),
    "strings with a row of floor": ('["   ", "S#E"]', {}, 4),
    "a list on one line, under a title": ("My maze\n[[2, 0, 0], [1, 3, 0]]", NUMBERED, 2),
    "a program": ("m = [[0, 0, 0],\n     [1, 0, 1]]\nstart = (0, 0)\nend = (1, 1)", ONES, 2),
    "bars and an open edge": ("#|#|#\n |S| \n#|E|#", {}, 1),
    "a table walled with W": ("W,W,W,W,W\nW,S,.,.,W\nW,W,W,.,E\nW,W,W,W,W", {}, 4),
    "a start line": ("Start: (3, 3)\n#######\n#     #\n# ### #\n#   #E#\n#######", {}, 10),
    "both ends in a line": ("#####\n#...#\n#####\nstart = 1,3; goal at [1, 1]", {}, 2),
    "one of two mazes": ("###\n#S#\n#E#\n###\n\n#####\n#S E#\n#####", {"lines": (6, 8)}, 2),
    "wide spacing": ("S  .  .\n#  #  .\nE  .  .", {}, 6),
    "emoji": ("S..\n##.\nE..".replace("#", "\u2b1b\ufe0f"), {"walls": "\u2b1b"}, 6),
    "bars for floor": ("#####\n#S||#\n###|#\n#E||#\n#####", {"walls": "#"}, 6),
    "commas between ones": ("111,111\n1S,,,,,\n1,111,1\n1,,,1F1\n111,111", ONES, 6),
    "spaced commas": ("7,5\n, , ,\n, # ,\n, A ,\n, # ,\n, # P", {"walls": "#"}, 3),
    "commas for floor": ("#####\n#S,,#\n###,#\n#E,,#\n#####", {"walls": "#"}, 6),
    "commas for open floor": ("S,,\n##,\nE,,", {"walls": "#"}, 6),
    "a hazard's letter": ("#R###\n#...#\n###C#", {"start": "R", "goal": "C"}, 4),
    "the other wall's letter": ("S..\n..X", {"goal": "x"}, 3),
    "P named as the player": (P_PLAYER, {"start": "P"}, 6),
    "P named as the goal": (P_PLAYER, {"start": (1, 1), "goal": "P"}, 4),
    "stars": ("*****\n*S  *\n*** *\n*E  *\n*****", {}, 6),
    "blocks": ("#####\n#A  #\n### #\n#B  #\n#####".replace("#", "\u2588"), {}, 6),
    "letters": ("w c w w w\nw c c c w\nw w w c w\nw c c c w\nw c w w w", {}, 8),
    "Pacman": (PACMAN, {}, 5),
    "Pacman, walls named": (PACMAN, {"walls": "%"}, 5),
    "Pacman and ghosts": ("%%%%%%%%%\n%.  P  G%\n% % %G%%%\n%G  o %%%\n%%%%%%%%%", {}, 3),
    "Pacman and a chosen dot": (PACMAN.replace(" P", ".P"), {"goal": (3, 5)}, 5),
    "openings": ("#####\n    #\n### #\n#    \n#####", {}, 6),
    "openings, spaces stripped": ("#####\n    #\n### #\n#\n#####", {}, 6),
    "wide openings": ("#  ####\n#    ##\n###  ##", {}, 4),
    "a row of floor": ("####\n    \n####", {"start": (1, 0), "goal": (1, 3), "lines": (1, 3)}, 3),
    "lines": (f"Maze | week 1\n------\n{LINES}\nThe end", {}, 10),
    "lines, walls named": (LINES, {"walls": "+-|"}, 14),
    "lines without posts": (" - - - \n|S . .|\n - -   \n|F . .|\n - - - ", {}, 10),
    "lines and openings": ("+---+---+\n        |\n+---+   +\n|\n+---+---+", {}, 6),
    "box lines": ("┌───┬───┐\n│ S     │\n├───╴   │\n│ E     │\n└───────┘", {}, 6),
    "a map with a footer": (
        "type octile\nheight 2\nwidth 3\nmap\n...\n.T.\n\nMade for a test.",
        {"start": (1, 0), "goal": (1, 2)},
        4,
    ),
}


@pytest.mark.parametrize("name", READ)
def test_a_dialect_gives_its_true_length(name):
    text, choices, length = READ[name]
    route = shortest_route(parse_maze(text, **choices).maze)
    assert (route and len(route)) == length
    assert not check_text(text).valid


@pytest.mark.parametrize("between", ["", " ", ",", "\t"])
@pytest.mark.parametrize(
    "heading",
    ["5 5\n0 0\n4 4", "5\n1 0\n1 1", "5,5\n0,0\n4,4", "[5,5]\n(0,0)\n(4,4)", "n=5\nm=5", "0 0 4"],
)
def test_lines_above_a_grid_of_digits_never_shift_it_in_silence(heading, between):
    rows = ["00000", "11110", "00000", "01111", "00000"]
    text = "\n".join([heading, *map(between.join, rows)])
    choices = {"walls": "1", "start": (0, 0), "goal": (4, 4)}
    if heading == "0 0 4" or (heading.startswith("[") and not between):  # as wide as a row
        with pytest.raises(InvalidMazeError, match="give lines="):
            parse_maze(text, **choices)
        choices["lines"] = (heading.count("\n") + 2, heading.count("\n") + 6)
    assert len(shortest_route(parse_maze(text, **choices).maze)) == 16


def test_a_first_row_of_two_walls_is_not_taken_for_a_place():
    text = "1 1\n1 S\n1  E 1\n111111"
    with pytest.raises(InvalidMazeError, match="line 1 could be a title or a row"):
        parse_maze(text, walls="1")
    assert parse_maze(text, walls="1", lines=(1, 4)).maze.start == (1, 2)


@pytest.mark.parametrize(
    ("above", "maze", "below"),
    [
        ("a | b\n-------", "-#S#-\n-#-#-\n---#E", "Mine"),
        ("...\nEND", "# # # # #\n# S c c #\n# # # E #\n# # # # #", "A"),
        ("# A", "#S###\n#   #\n###E#", "B"),
    ],
)
def test_odd_lines_at_both_ends_are_never_read_as_rows(above, maze, below):
    text, alone = f"{above}\n{maze}\n{below}", parse_maze(maze, walls="#").maze
    with pytest.raises(InvalidMazeError, match="give lines="):
        parse_maze(text, walls="#", start=alone.start, goal=alone.goal)
    first = above.count("\n") + 2
    assert parse_maze(text, walls="#", lines=(first, first + maze.count("\n"))).maze == alone


def test_a_fence_of_weedles_is_no_wall():
    text = "WWWWW\nW  PW\nWWWWW"
    assert parse_maze(text).maze == Maze(text)


def test_a_maze_of_the_specification_reads_the_same_by_the_rules_for_dialects():
    for seed in range(40):
        maze = generate_maze(5 + seed % 9, 7, seed=seed, hazards=seed % 2)
        assert parse_maze(f"{maze}\n") == parse_maze(f"\n{maze}\n") == (maze, (), (1, 1))


@pytest.mark.parametrize("pitch", [2, 3, 5])
def test_a_line_drawing_is_the_maze_that_was_drawn(pitch):
    maze = generate_maze(13, 9, seed=pitch, loops=9, hazards=1)

    def drawn(row, column, square):
        if column % 2 == 0:
            return "+" if row % 2 == 0 else square.replace("#", "|")
        return "-" * (pitch - 1) if square == "#" else square.center(pitch - 1)

    rows = enumerate(maze.text.split("\n"))
    lines = ["".join(drawn(r, c, square) for c, square in enumerate(row)) for r, row in rows]
    assert parse_maze("\n".join(lines)).maze == maze


@pytest.mark.parametrize(
    ("text", "moves", "commands"),
    [
        ("+---+---+---+\n| S     |   |\n+---+   +   +\n|         E |\n+---+---+---+", "ese", 6),
        (READ["lines and openings"][0], "es", 6),
        ("##########\n##S     ##\n######  ##\n##E     ##\n##########", "eessww", 10),
        ("##########\n##S     ##\n## Z##  ##\n##E     ##\n##########", "eessww", 10),
        ("############\n### S    E##\n############", "eeeee", 5),
        ("##..\nS..E\n##..", "eee", 3),
    ],
)
def test_solve_counts_cells_and_the_game_goes_by_squares(cli, text, moves, commands):
    Path("f").write_text(text)
    answer = json.loads(cli("solve maze f --json").stdout)
    assert (answer["length"], answer["moves"]) == (len(moves), moves)
    assert f"Shortest route: {len(moves)} moves" in cli("solve maze f").stdout
    typed = cli("solve maze f --commands").stdout
    assert len(typed.split()) == len(answer.get("commands", moves)) == commands
    assert cli("maze f", typed).stdout.endswith("you found Pikachu!\n")


@pytest.mark.parametrize(
    ("text", "choices", "reason"),
    [
        ("S,,\nX,X,\nE,,", {}, "could be floor or a margin"),
        (",,\nS,X,E\n,X,", {}, "could be floor or a margin"),
        ('"S..",\n"##.",\n"E..",\n"...', {}, "line 4"),
        ("####\n# P#\n    \n####", {}, "line 3, column 1: an empty line"),
        (f"Q1\n{LINES}", {}, "line 1: this line is outside the maze.* give lines="),
        ("Q1\ntype octile\nheight 1\nwidth 2\nmap\n..", {}, "line 1: .* give lines="),
        ("m = [[2,0,0],\n[1,1,0,\n[3,0,0]]", NUMBERED | {"lines": (1, 3)}, "a stray bracket"),
        ("maze = [[0,0,0],[0,0,0],\n[2,1,0],\n[3,0,0]", NUMBERED, "a stray bracket"),
        (f"{LINES}\n\n...", {}, "line 7: this line is outside the maze"),
        ("# # # #\n# S E #\n#     #\n# # # #\n...", {}, "line 5 could be a title or a row"),
        ("2 0 0\n1 1\n3 0 0", NUMBERED, "line 2: at .1, 1., this row has 2 squares"),
        (
            "[2][0]\n[0][3]",
            NUMBERED | {"walls": "0"},
            "lines=.* the brackets or quotes could be squares",
        ),
        ("start,,end\n,1,\n,,0\n1,1,1", CORNERS, "could be floor or a margin"),
        ("m = [[0]*3,\n[0,1,0],\n[0,0,0]]", CORNERS, "one list, of lists or of strings"),
        ("m = [[0,0,0,\n[0,1,0],\n[0,0,0]]", CORNERS, "a stray bracket"),
        ("m = ['...,\n'.1.',\n'...']", CORNERS, "a stray bracket"),
        ("maze = [\n[0,0,0],\n[0,1,0],\nlast_row]", CORNERS, "give lines="),
        ("- '0 0 1\n- '0 0 0'\n- '0 1 1'", CORNERS, "a stray bracket or quote"),
        ('m.append("001")\nm.append("010")\nm.append("000)', CORNERS, "give lines="),
        ("a = [[0,0,0],\n[0,1,0]]\nb = [[0,1,0],\n[0,0,0]]", CORNERS, "a file holds one list"),
        ('"S..".x\n"#.E".x', {"walls": "#"}, "the brackets or quotes could be squares"),
        ("start,,\n#,#,\n#,,E", {}, "could be floor or a margin"),
        ("S,0,0\n1,0\nE,0,0", ONES, "line 2: at .1, 1., this row has 2 squares"),
        ("#; #; #\n#; S; #\n#; ??; E\n#; #; #", {}, r"'\?\?'  once, at .2, 1.: line 3\n"),
        ("[[2, 0], [7, 3]]", {}, "'7'   once, at .1, 0.: line 1\n"),
        (LINES.replace("|E   ", "|E  F"), {}, "'F'   once, at .3, 3.: line 4"),
        ("#######\n#\tS\t#\n#\tE\t#\n#######", {}, "a tab could be"),
        (Maze("###\n# #\n#P#").text, {"start": " "}, "not a space"),
    ],
)
def test_what_cannot_be_told_is_refused(text, choices, reason):
    with pytest.raises(PuzzleError, match=reason):
        parse_maze(text, **choices)


@pytest.mark.parametrize(
    "text",
    [
        "# Small maze\n#\n# Width\n3\n# Squares, -1 is a wall\n-1\n0\n1\n-1",
        "9,5,3,11\n10,13,2,10\n12,5,4,6",
        "0 1\n1 2\n2 3\n1 4\n4 5",
        "A: B C\nB: A D\nC: A\nD: B",
        " _____\n|S_  _|\n|  _  |\n|___|E|",
        '{"nodes": ["start", "end"]}',
    ],
)
def test_lists_and_wall_codes_are_said_not_to_be_read(text):
    with pytest.raises(
        InvalidMazeError, match=r"lists of nodes, edges or wall codes, are not read$"
    ):
        parse_maze(text)


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0", b"<svg/>"])
def test_a_picture_is_called_one(save, content):
    with pytest.raises(PuzzleError, match=r"(?i)picture"):
        read_maze(save(content, "m"))


@pytest.mark.parametrize("walls", ["1020", "10+20", "10;20", "100"])
def test_long_cells_are_not_taken_apart_into_walls(walls):
    with pytest.raises(InvalidMazeError, match="put commas between the walls"):
        parse_maze(TWO_WALLS, walls=walls)


def test_a_note_names_each_long_wall():
    assert "'10 20' as wall; '5' as floor" in parse_maze(TWO_WALLS, walls="10,20").notes[0]
