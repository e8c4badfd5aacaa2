"""The menus, results and replays, and every screen in every size and look."""

from datetime import UTC, datetime
from random import Random

import pytest
from rich.color import Color, ColorSystem
from textual.geometry import Size as Room

from puzzlequest.core.grid import Size
from puzzlequest.core.history import Game
from puzzlequest.core.slide.board import Board
from puzzlequest.play.deals import deal_board, deal_maze, given_board
from puzzlequest.store.games import list_finished, list_resumable
from puzzlequest.tui.drawing.board import BoardView
from puzzlequest.tui.drawing.look import Look
from puzzlequest.tui.drawing.tiles import COLOURS, colours_of, tile_room
from puzzlequest.tui.widgets.help import HelpScreen
from puzzlequest.tui.widgets.menu import Confirm
from tests.play.samples import SMALL_BOARD, SMALL_MAZE, saved
from tests.tui.driving import in_loop, playing

LOOKS = [Look(), Look(colour=False), Look(ascii_only=True), Look(ascii_only=True, colour=False)]
ROOMS = [Room(20, 4), Room(21, 5), Room(37, 9), Room(80, 21), Room(131, 40)]


@in_loop
async def test_the_menu_continues_the_last_game_or_an_older_one(database):
    saved(database, SMALL_BOARD, "U")
    saved(database, SMALL_MAZE, "s", "s", seconds=75)
    async with playing() as player:
        assert "Maze 5x5, 1 move, 1:15" in player.text
        await player.press("enter", "y")
        assert player.session.game.moves == "ss"
        await player.press("m")
        await player.click("Saved games")
        await player.press("x", "y", "enter")
        assert player.session.game.moves == "U"
    assert len(list_resumable(database)) == 1


@in_loop
async def test_a_menu_that_does_not_fit_scrolls(database):
    saved(database, SMALL_BOARD, "U")
    async with playing(size=(20, 6)) as player:
        assert "Quit" not in player.text
        await player.press("end")
        await player.sees("Quit")


@in_loop
async def test_the_menu_offers_mazes_in_fog():
    async with playing() as player:
        await player.click("New game")
        await player.click("Maze in fog: easy")
        assert player.session.attempt.fog
        assert "ranked" in player.lines[0]


@in_loop
async def test_the_menu_offers_any_size():
    async with playing() as player:
        await player.press("down", "down", "enter", "end", "up", "enter", *"7x101", "enter")
        assert "to 100x100, not 7x101" in player.text
        await player.press("backspace", "backspace", "2", "enter")
        assert "Slide 7x12" in player.lines[0]
        await player.press("m", "down", "down", "enter", "end", "enter", *"61", "enter")
        await player.sees("Maze 61x61")


@in_loop
async def test_several_saves_are_deleted_at_once(database):
    for moves in ("U", "UU", "UUD", "UUDD"):
        saved(database, SMALL_BOARD, moves)
    async with playing() as player:
        await player.press("down", "enter", "space", "down", "down", "space", "x")
        assert "Delete 2 games?" in player.text
        await player.press("y")
        assert [entry.length for entry in list_resumable(database)] == [3, 1]
        await player.press("a", "x", "y", "escape")
        await player.until(lambda: "Continue" not in player.text)
    assert list_resumable(database) == []


@in_loop
async def test_a_replay_keeps_the_times_of_the_moves(database, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("puzzlequest.tui.screens.replay.monotonic", lambda: now[0])
    saved(database, SMALL_BOARD, "UDRR", times=(0, 100, 200, 9000), seconds=9)
    async with playing() as player:
        await player.press("end", "up", "enter", "enter", "enter")
        for now[0], shown in ((0.15, "move 2/4"), (8.9, "move 3/4   0:08"), (9.1, "move 4/4")):
            await player.sees(shown)


@in_loop
async def test_a_replay_gives_the_time_of_every_row(database):
    board = Board.solved(Size(3, 10)).apply("U" * 9)
    saved(database, given_board(board), "D" * 9, times=tuple(range(0, 9000, 1000)), seconds=8)
    async with playing() as player:
        await player.press("end", "up", "enter", "enter", "enter")
        assert "Row 8 0:01.00 · Rows 9-10 0:01.00" in player.text


@in_loop
async def test_todays_puzzle_is_continued_once_begun(monkeypatch):
    class LateEvening(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(2030, 1, 2, 23, 59, tzinfo=UTC).astimezone(zone)

    monkeypatch.setattr("puzzlequest.tui.screens.menus.datetime", LateEvening)
    async with playing() as player:
        await player.press("end", "up", "up", "enter", "down", "space", "space", "up", "down")
        game = player.session.game
        assert game.start == deal_board(seed=20300102).start
        assert game.moves
        await player.press("m", "end", "up", "up", "enter", "down", "enter", "enter")
        assert player.session.game == game
        await player.press("m", "end", "up", "up", "enter", "enter")
        assert player.session.game.start == deal_maze(seed=20300102, difficulty="medium").start


@in_loop
async def test_results_replay_a_game_and_are_cleared_only_on_a_yes(database):
    for seconds in (9, 5, 7):
        saved(database, SMALL_BOARD, "UDRR", seconds=seconds, standing="ranked")
    async with playing() as player:
        await player.click("Results")
        assert "0:05.00" in player.text
        assert "Ao5 after 2 more" in player.text
        await player.press("enter", "enter", *["left"] * 4, "right", "right", "left")
        assert player.app.screen.game.moves == "U"
        await player.press("space", "plus", "plus")
        await player.sees("move 4/4")
        await player.press("escape", "escape", "c", "enter")
        assert len(list_finished(database)) == 3
        await player.press("c", "down", "enter")
        assert "No finished games yet." in player.text
    assert list_finished(database) == list_resumable(database) == []


@in_loop
async def test_one_result_can_be_deleted(database):
    for seconds in (9, 7, 0):
        saved(database, SMALL_BOARD, "RR", seconds=seconds, standing="ranked")
    async with playing() as player:
        await player.click("Results")
        await player.press("enter", "x", "y")
        assert player.text.count("2 moves") == 2
        await player.press("escape")
        assert "0:07.00" in player.text
    assert [entry.seconds for entry in list_finished(database)] == [9, 7]


@pytest.mark.parametrize(("look", "size"), [(LOOKS[2], (80, 24)), (LOOKS[3], (20, 6))])
@in_loop
async def test_every_screen_fills_the_terminal_in_ascii(database, look, size):
    for seconds in (9, 5):
        saved(database, SMALL_BOARD, "RR", seconds=seconds, standing="ranked")
    saved(database, SMALL_BOARD, "U")
    tour = (
        "question_mark escape f s s d d v escape m end up enter down enter enter escape escape c "
        "n escape up enter escape up enter end up enter 8 enter c up down p m down enter x"
    )
    visited = set()
    async with playing(SMALL_MAZE, look=look, size=size) as player:
        for key in tour.split():
            await player.press(key)
            visited.add(type(player.app.screen))
            assert player.text.isascii()
            if not isinstance(player.app.screen, Confirm | HelpScreen):
                assert "?" not in "".join(player.lines[:-1]), "a character has no ASCII form"
            assert [len(line) for line in player.lines] == [size[0]] * size[1]
    assert len(visited) == 12


@in_loop
async def test_any_keys_in_any_order_leave_a_screen_standing(database):
    saved(database, SMALL_BOARD, "RR")
    keys = [
        *"wasdwasduyriontfxmvcp",
        "full_stop",
        "enter",
        "enter",
        "escape",
        "space",
        "end",
        "question_mark",
    ]
    dice = Random(1)
    async with playing(SMALL_MAZE, size=(40, 12)) as player:
        player.app.exit = lambda: None  # the menu's Quit
        for _ in range(15):
            await player.press(*(keys[int(dice.random() * len(keys))] for _ in range(8)))
            assert player.lines[0].strip()
        del player.app.exit


@pytest.mark.parametrize("size", [Size(2, 2), Size(4, 4), Size(12, 3), Size(2, 40), Size(100, 100)])
def test_the_gap_is_in_view_on_any_board(size):
    game = Game.begin(deal_board(size, 1).start)
    for look in LOOKS:
        view = BoardView(game.start, look)
        for room in ROOMS:
            lines = view.draw(game, room, game.start.legal_moves[0])
            assert [line.cell_length for line in lines] == [room.width] * room.height
            row, column = game.start.gap
            assert row in view.camera.rows
            assert column in view.camera.columns


def test_tiles_shrink_to_fit():
    assert [tile_room(Size(4, 4), room).height for room in ROOMS] == [1, 1, 2, 5, 7]


def test_each_row_of_ten_has_a_colour_of_its_own():
    goal = Board.solved(Size(10, 10))
    rows = [{colours_of(t, goal.size, Look()) for t in row if t} for row in goal.rows]
    assert [len(colours) for colours in rows] == [1] * 10
    assert len(set.union(*rows)) == 10


def test_256_colours_show_the_tiles_as_they_are():
    for colour in (Color.parse(name) for pair in COLOURS for name in pair):
        assert colour.downgrade(ColorSystem.EIGHT_BIT).get_truecolor() == colour.triplet
