import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from puzzlequest import IllegalMoveError, Maze, UnsolvableError, draw_maze, generate_maze
from tests import maze_oracle as oracle
from tests.support import MAZE1

ROUGH = Maze("  #   ## \n#  #  ##Z\n  #  #  W\n#        \nD       P", (0, 0))


def strokes(drawing, name):
    """Follow the paths of a group, and list each step from one square to the next."""
    steps = []
    for path in ElementTree.fromstring(drawing).iterfind(f".//*[@id='{name}']/*"):
        for letter, numbers in re.findall("([Mhvl])([-.0-9 ]+)", path.get("d")):
            values = [round(float(number)) for number in numbers.split()]
            if letter == "M":
                here = values[1], values[0]
                continue
            right, down = {"h": [*values, 0], "v": [0, *values], "l": values}[letter]
            length = max(abs(right), abs(down), 1)
            for _ in range(length):
                steps.append((here, here := (here[0] + down // length, here[1] + right // length)))
    return steps


@pytest.mark.parametrize("maze", [ROUGH, generate_maze(12, 10, seed=1, loops=6, hazards=3)])
def test_a_drawing_shows_every_wall_and_mark_and_a_shortest_route(maze):
    drawing = draw_maze(maze, solution=True)
    walls, lines = set(oracle.where(maze.text, "#")), strokes(drawing, "walls")
    assert {place for line in lines for place in line} == walls
    for place in walls:
        for other in walls.intersection(oracle.around(place)):
            assert (place, other) in lines or (other, place) in lines
    marks = re.findall(r'<use href="#mark-(.)" x="(\d+)" y="(\d+)"', drawing)
    expected = {place: s for place, s in oracle.squares(maze.text).items() if s not in "# "}
    assert {(int(y), int(x)): mark for mark, x, y in marks} == expected | {maze.start: "A"}
    letters = {step: letter for letter, step in oracle.STEPS.items()}
    route = strokes(drawing, "solution")
    moves = [letters[b[0] - a[0], b[1] - a[1]] for a, b in route]
    assert oracle.walk(maze.text, moves, maze.start)[:-1] == [a for a, _ in route]
    assert len(moves) == oracle.shortest(maze.text, maze.start)
    assert not strokes(draw_maze(maze), "solution")


@pytest.mark.parametrize(
    "route",
    [
        "ewss",
        list("ewss"),
        [(1, 1), (1, 2), (1, 1), (2, 1), (3, 1)],
        [[1, 2], [1, 1], [2, 1], [3, 1]],
    ],
)
def test_a_route_that_is_given_is_the_one_drawn(route):
    steps = strokes(draw_maze(Maze(MAZE1), solution=route), "solution")
    assert [there for _, there in steps] == [(1, 2), (1, 1), (2, 1), (3, 1)]


@pytest.mark.parametrize(
    ("route", "reason"),
    [
        ("se", r"a wall blocks the move e from \(2, 1\)"),
        ("eew", r"the game ends at \(1, 3\)"),
        ("SS", "none of n, s, e, w"),
        ([(3, 3), (3, 2)], r"no move leads from \(1, 1\) to \(3, 3\)"),
    ],
)
def test_a_route_that_cannot_be_walked_is_refused(route, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        draw_maze(Maze(MAZE1), solution=route)


def test_a_large_maze_is_drawn_whole_in_several_paths():
    maze = generate_maze(121, 121, seed=1, algorithm="prim")
    drawing = draw_maze(maze)
    assert len(ElementTree.fromstring(drawing).findall(".//*[@id='walls']/*")) > 1
    drawn = {place for line in strokes(drawing, "walls") for place in line}
    assert drawn == set(oracle.where(maze.text, "#"))


def test_walls_that_touch_at_a_corner_leave_no_gap():
    slants = {
        (a, b) for a, b in strokes(draw_maze(ROUGH), "walls") if a[0] != b[0] and a[1] != b[1]
    }
    assert slants == {((0, 2), (1, 3)), ((1, 3), (2, 2)), ((1, 6), (2, 5))}


@pytest.mark.parametrize("size", [(5, 5), (41, 21), (5, 401), (401, 5)])
def test_a_drawing_fits_a4_and_letter_paper(size):
    root = ElementTree.fromstring(draw_maze(generate_maze(*size, seed=1, hazards=2), solution=True))
    assert float(root.get("width").removesuffix("mm")) <= 210 - 25
    assert float(root.get("height").removesuffix("mm")) <= 279 - 25


def test_a_maze_that_cannot_be_won_has_a_drawing_but_no_solution(cli):
    blocked = "#####\n# ZP#\n#####"
    with pytest.raises(UnsolvableError, match=r"Zubat at \(1, 2\)"):
        draw_maze(Maze(blocked), solution=True)
    assert cli("draw - -o out.svg --solution", stdin=blocked).exit_code == 1
    assert not Path("out.svg").exists()
    assert cli("draw -", stdin=blocked).stdout == draw_maze(Maze(blocked))


def test_the_command_writes_over_nothing_unasked(cli):
    assert cli("draw maze1.txt -o out.svg").exit_code == 0
    done = cli("draw maze1.txt -o out.svg --solution")
    assert (done.exit_code, Path("out.svg").read_text()) == (2, draw_maze(Maze(MAZE1)))
    assert "out.svg exists already" in done.stderr
    assert cli("draw maze1.txt -o out.svg --solution --force").exit_code == 0
    assert Path("out.svg").read_text() == draw_maze(Maze(MAZE1), solution=True)
    assert "end its name in .svg" in cli("draw maze1.txt -o out.png").stderr
    assert str(Path("none/out.svg")) in cli("draw maze1.txt -o none/out.svg").stderr


@pytest.mark.parametrize("solution", [False, True, "s"])
def test_a_drawing_is_a_string_that_a_notebook_shows(solution):
    drawing = draw_maze(Maze(MAZE1), solution=solution)
    assert isinstance(drawing, str)
    assert drawing.startswith("<svg")
    assert drawing._repr_svg_() == drawing
