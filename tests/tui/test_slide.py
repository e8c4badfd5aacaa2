"""The board's own screen: the coach, the pause, and what a speed-solver uses."""

import re

import pytest

from puzzlequest.core.grid import Size
from puzzlequest.formats.board.text import parse_board
from puzzlequest.play.courses import LEARN
from puzzlequest.play.deals import deal_board, given_board
from puzzlequest.play.lessons import ALONE
from puzzlequest.store.games import list_finished
from puzzlequest.tui.drawing.look import Look
from puzzlequest.tui.drawing.tiles import COLOURS, colours_of
from tests.play.samples import SMALL_BOARD, saved
from tests.tui.driving import in_loop, playing

MONO = Look(colour=False)
ARROWS = {"←": "left", "→": "right", "↑": "up", "↓": "down"}
PUSHES = {"R": "left", "L": "right", "D": "up", "U": "down"}


@in_loop
async def test_a_lessons_help_fades_and_its_win_praises_what_was_learnt():
    async with playing() as player:
        await player.press("enter", "enter")
        while "Next: " in player.text:
            await player.press(ARROWS[player.text.partition("(press ")[2][0]])
        assert "Enter for a try without the arrow" in player.text
        for has_aim in (True, False):
            await player.press("enter")
            assert ("Next: " in player.text, "★" in player.text) == (False, has_aim)
            await player.press(*(PUSHES[move] for move in "".join(player.session.solution())))
        assert "To move a tile" in player.text
        assert "Enter for Lesson 2: The row trick" in player.text
        assert ("optimum" in player.text, player.app.parting_words) == (False, "")
        await player.press("m")
        assert "1 of 9 lessons done" in player.text
        await player.press("enter", "enter")
        assert "Lesson 2" in player.text


@in_loop
async def test_the_arrow_comes_back_on_request_or_after_a_wait(monkeypatch):
    monkeypatch.setattr("puzzlequest.tui.screens.slide.STUCK_SECONDS", 1)
    async with playing(LEARN.deal(1, ALONE)) as player:
        await player.press("i")
        assert "Next: " in player.text
        await player.press("n")
        await player.sees("Next: ")


@in_loop
async def test_the_coach_is_called_in_any_game_and_shows_a_step_at_a_time():
    board = parse_board("1 2 3 4/5 6 7 8/0 13 15 12/9 11 10 14")
    async with playing(given_board(board)) as player:
        assert "9 of 15 home" in player.text
        assert player.text.count("✓") == 9 + 1
        await player.press("c")
        lesson = player.session.coach.step
        assert "Finish the last two rows" in player.text
        assert player.text.count("★") == 2
        await player.press("full_stop")
        await player.until(lambda: not player.app.screen.is_helping)
        assert player.session.game.moves == lesson.moves
        await player.press("o", *["plus"] * 9)
        await player.sees("You were shown the way.")
        assert min(board.tiles_slid(player.app.screen.attempt.game.moves)) > 8


@in_loop
async def test_the_board_is_hidden_whenever_the_clock_is_stopped():
    async with playing(SMALL_BOARD, look=MONO) as player:
        await player.press("down")
        for away in (["question_mark", "escape"], ["m", "enter"], ["p"]):
            await player.press(*away)
            assert (player.session.is_running, " 5 " in player.text) == (False, False)
            await player.press("space")
            assert (player.session.is_running, " 5 " in player.text) == (True, True)
        await player.press("p")
        await player.click(" P ")
        assert (player.session.is_running, player.session.game.moves) == (True, "U")


@in_loop
async def test_space_gives_up_no_game_that_was_begun(database):
    async with playing(puzzle := deal_board(seed=1)) as player:
        await player.press("space")
        assert (start := player.session.game.start) != puzzle.start
        await player.press("up", "down", "p", "space", "space", "enter", "space")
        assert (player.session.game.start, list_finished(database)) == (start, [])
        await player.press("n")
        assert "ranked" in player.lines[0]
    assert [game.standing for game in list_finished(database)] == ["abandoned"]


@pytest.mark.parametrize("seed", [1, 2], ids=["the same puzzle", "another"])
@in_loop
async def test_a_new_game_offers_to_resume_the_one_that_it_would_end(database, seed):
    first = deal_board(seed=1)
    saved(database, first, first.start.legal_moves[0], standing="ranked")
    async with playing(deal_board(seed=seed)) as player:
        assert "You have not finished 15-puzzle." in player.text
        await player.press("space", "space", "space")
        assert re.search("1 move .* ranked", player.lines[0])
        assert list_finished(database) == []
        player.app.play(deal_board(seed=seed))
        await player.press("down", "enter")
        assert re.search(f"0 moves .* {'practice' if seed == 1 else 'ranked'}", player.lines[0])
    assert [game.standing for game in list_finished(database)] == ["abandoned"]


@in_loop
async def test_hover_fringe_and_keys_are_remembered():
    async with playing(SMALL_BOARD, keys="jkrg") as player:
        await player.press("v", "f")
    async with playing(SMALL_BOARD, look=MONO) as player:
        for tile in (" 5 ", " 1 "):  # the first is in line with nothing
            y = next(y for y, text in enumerate(player.lines) if f"{tile}  " in text[:50])
            await player.pilot.hover(offset=(player.lines[y].index(tile), y))
        await player.press("j")
        assert player.session.game.moves == "UUR"
        colours = [colours_of(tile, Size(3, 3), player.app.look) for tile in (3, 7, 6, 8)]
        assert colours == [COLOURS[0], COLOURS[0], COLOURS[1], COLOURS[1]]


@in_loop
async def test_a_bump_and_a_dead_click_get_a_sign():
    async with playing(SMALL_BOARD, look=MONO) as player:
        await player.press("up")
        assert "No tile can slide up." in player.text
        await player.press("down")
        assert "No tile" not in player.text
        await player.click("│    2")
        assert "Click a tile in the gap's row or column." in player.text
