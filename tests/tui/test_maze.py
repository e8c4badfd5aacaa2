"""The maze's own screen: its picture, running, clicking and the map."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.color import Color
from textual.geometry import Offset
from textual.geometry import Size as Room

from puzzlequest import Maze, generate_maze, solve_maze
from puzzlequest.core.grid import Size
from puzzlequest.core.history import Game
from puzzlequest.core.maze.model import Walk
from puzzlequest.core.maze.squares import GOAL, HAZARDS, PLAYER
from puzzlequest.play.deals import coded_maze, deal_maze
from puzzlequest.tui.drawing import sprites
from puzzlequest.tui.drawing.look import Look
from puzzlequest.tui.drawing.maze import MazeView
from puzzlequest.tui.drawing.maze_scale import fitting
from tests.play.samples import SMALL_MAZE, attempt_at
from tests.tui.driving import in_loop, playing

MONO = Look(colour=False)
ROOMS = [Room(20, 4), Room(21, 5), Room(37, 9), Room(80, 21), Room(131, 40)]
ASH, PIKACHU = "#ffd7af", "#ffd700"
ZUBAT = Color.parse("#d787ff")
BENDS = coded_maze(
    Maze("#########\n#   #  Z#\n### # ###\n#       #\n####### #\n#P      #\n#########")
)


def colours(strips):
    styles = {segment.style for strip in strips for segment in strip}
    return {colour.name for style in styles for colour in (style.color, style.bgcolor) if colour}


def begun(maze, moves=""):
    return Game.begin(Walk(maze, maze.start), moves)


@pytest.mark.parametrize("look", [Look(), MONO], ids=["pictures", "text"])
@pytest.mark.parametrize("size", [(31, 15), (30, 14), (91, 61)])
def test_the_player_is_in_view_at_every_step_and_zoom(look, size):
    maze = generate_maze(*size, seed=2, hazards=9)
    route, view = solve_maze(maze)[:90], MazeView(begun(maze).start, look)
    for step in range(0, len(route), 2):
        room, view.zoom, view.fog = ROOMS[step // 2 % 5], step // 10, step % 3 == 0
        lines = view.draw(begun(maze, route[:step]), room, route[step : step + 3])
        assert [line.cell_length for line in lines] == [room.width] * room.height
        assert ASH in colours(lines) if look.has_pixels else any("AA" in x.text for x in lines)


@given(
    st.integers(1, 4001),
    st.integers(1, 4001),
    st.integers(3, 200),
    st.integers(3, 99),
    st.booleans(),
)
def test_a_maze_of_any_size_fits_whole(width, height, across, down, thin_walls):
    size = Size(width, height)
    dots = fitting(size, Size(across, down), thin_walls).dots(size)
    assert dots.width <= across
    assert dots.height <= down


@pytest.mark.parametrize("side", [5, 21, 101, 301])
def test_a_win_is_pictured_from_start_to_goal(side):
    maze = generate_maze(side, seed=1)
    game = begun(maze, solve_maze(maze))
    view = MazeView(game.start, Look())
    assert {ASH, PIKACHU} <= colours(view.picture(game, Room(44, 20)))
    assert (len(view.camera.columns), len(view.camera.rows)) == view.camera.grid


def test_an_easy_maze_fills_a_small_terminal_with_full_figures():
    start = deal_maze(None, 1, difficulty="easy").start
    view = MazeView(start, Look())
    view.draw(Game.begin(start), Room(80, 21))
    assert view.scale.cell == 8
    assert view.camera.grid.width > 70


@pytest.mark.parametrize("room", [3, 5, 8, 16])
def test_figures_differ_in_shape_and_are_square(room):
    pictures = [sprites.sprite(who, room) for who in (PLAYER, GOAL, *HAZARDS)]
    shapes = {tuple(dot == sprites.CLEAR for dot in "".join(rows)) for rows in pictures}
    assert len(shapes) == len(pictures)
    assert {tuple(map(len, rows)) for rows in pictures} == {(room,) * room}


@in_loop
async def test_a_capital_runs_round_bends_and_stops_short_of_a_hazard():
    async with playing(BENDS) as player:
        await player.press("D")
        assert player.session.game.moves == "eess"
        await player.press("L", "K")
        assert player.session.game.moves == "eesseenn"
        await player.press("D")
        assert "Zubat is in the way." in player.text
        await player.press("S", "D")
        await player.sees("You found Pikachu!")


@in_loop
async def test_a_press_goes_from_cell_to_cell_only_where_walls_are_thin():
    async with playing(coded_maze(Maze("### ###\n#     #\n# ###Z#\n#P#   #\n#######"))) as player:
        await player.press("right", "up")
        assert "The edge of the maze is in the way." in player.text
        await player.press("right", "down")
        assert (player.session.game.moves, player.session.attempt.outcome) == ("eeees", "lost")
        await player.press("u", "u")
        assert player.session.game.moves == "ee"
        player.app.play(coded_maze(Maze("#####\n#   #\n#  P#\n#####")))
        await player.press("right")
        assert player.session.game.moves == "e"


@pytest.mark.parametrize("room", [Room(11, 3), Room(17, 5), Room(26, 7), Room(80, 21)])
@pytest.mark.parametrize("moves", ["", "e", "ee", "eee", "eeee", "eeees"])
def test_ash_covers_no_hazard_that_he_has_not_met(room, moves):
    def zubats(game):
        lines = MazeView(game.start, Look()).picture(game, room)
        halves = ((part.text, part.style) for strip in lines for part in strip)
        return sum(len(text) * [style.color, style.bgcolor].count(ZUBAT) for text, style in halves)

    maze = Maze("###########\n#     Z   #\n# #Z# ### #\n#    Z   P#\n###########")
    assert zubats(begun(maze, moves)) == zubats(begun(maze, "ss")) > 0


@in_loop
async def test_a_bump_is_explained_until_the_next_move():
    async with playing(SMALL_MAZE) as player:
        await player.press("up")
        assert "A wall is in the way." in player.text
        await player.press("down")
        assert "in the way" not in player.text


@pytest.mark.parametrize("look", [Look(), MONO], ids=["pictures", "text"])
@in_loop
async def test_a_click_travels_over_known_ground_only(look):
    async with playing(attempt_at(BENDS, "eess"), look=look) as player:
        await player.press("space")
        view, body = player.app.screen.view, player.app.screen.canvas.region

        async def click(square):
            spots = (Offset(x, y) for y in range(body.height) for x in range(body.width))
            spot = next(spot for spot in spots if set(view.squares_at(spot)) == {square})
            await player.pilot.click(offset=spot + body.offset)
            await player.settle()

        await click((5, 1))
        assert "Ash knows no safe way there" in player.text
        await click((3, 7))
        await click((1, 1))
        assert player.session.game.moves == "eess" + "eeee" + "wwwwnnww"


@in_loop
async def test_the_map_shows_a_large_maze_whole():
    async with playing(deal_maze(Size(61, 61), 1), look=MONO) as player:
        assert "PP" not in "".join(player.lines[1:-2])
        await player.press("v")
        assert "PP" in "".join(player.lines[1:-2])


@in_loop
async def test_resizing_to_the_smallest_and_back_keeps_the_player():
    puzzle = deal_maze(Size(101, 101), 1)
    game = attempt_at(puzzle, solve_maze(puzzle.start.maze)[:300])
    async with playing(game, look=MONO) as player:
        await player.press("space")
        before = player.lines[1:-1]
        await player.press(*["shift+down"] * 9)
        assert "AA" not in "".join(player.lines[1:-2])
        for size in ((20, 6), (1, 1), (80, 24)):
            await player.resize(*size)
            assert "AA" in player.text or size == (1, 1)
        assert player.lines[1:-1] == before
