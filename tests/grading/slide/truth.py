"""Checking a report against the screens, without the grader's own account of what happened."""

import re
from itertools import pairwise

from puzzlequest.grading.slide.screen import read_screen


def boards(screens):
    return [grid for screen in screens for grid in read_screen(screen).grids]


def lines(*screens):
    return {line.strip() for screen in screens for line in read_screen(screen).prose}


def board_changed(screens, typed):
    return any(grid.cells != boards(screens[:-1])[-1].cells for grid in boards(screens[-1:]))


def has_no_new_line(screens, typed):
    return lines(screens[-1]) <= lines(*screens[:-1])


def counts_wrongly(screens, typed, detail):
    took, *said = re.findall("[0-9]+", detail.partition(".")[0])
    shown = re.findall("[0-9]+", read_screen(screens[-1]).rest)
    return said[0] in shown and said[0] != took if said else took not in shown


def is_about_to_win(grid):
    return grid.cells[0] == 1 and any(grid.after(move).is_in_order for move in grid.moves)


def slides(grid, screen):
    moved = (each.after(move) for each in grid.with_each_gap() for move in each.moves)
    return any(map(read_screen(screen).shows, moved))


# What the screens and typed lines of a fault's own run must show, by its id.
SHOWN = {
    "no-introduction": lambda screens, typed: len(lines(*screens)) == 1,
    "late-introduction": lambda screens, typed: "Welcome" in "".join(screens[1:]),
    "no-keys": lambda screens, typed: not any("j" in line for line in typed),
    "bad-keys-taken": lambda screens, typed: "letters" not in screens[-1],
    "bad-keys-kept": lambda screens, typed: "j k v b" in typed[1:],
    "case": lambda screens, typed: any(line.isupper() for line in typed),
    "convention": lambda screens, typed: {*"jkvb"} <= {*typed},
    "one-size": lambda screens, typed: all(grid.side == 3 for grid in boards(screens)),
    "unsolvable": lambda screens, typed: not boards(screens)[-1].is_solvable,
    "corrupt": lambda screens, typed: boards(screens)[-1].missing,
    "no-board": lambda screens, typed: not boards(screens[-1:]),
    "win-missed": lambda screens, typed: any(grid.is_solved for grid in boards(screens)),
    "early-win": lambda screens, typed: not boards(screens)[-1].is_in_order,
    "win-unsaid": lambda screens, typed: len(lines(screens[-1])) == 1,  # only the question
    "bad-keys-end": lambda screens, typed: not lines(screens[-1]),
    "no-choice": lambda screens, typed: "win" in screens[-1] or "olved" in screens[-1],
    "bad-move-taken": board_changed,
    "bad-answer-taken": lambda screens, typed: "zz" in typed and screens[-1] != screens[0],
    "no-message": has_no_new_line,
}


def assert_screens_bear_out(fault):
    """Whatever a fault quotes or claims is in the run that it shows."""
    screens, typed = [step.output for step in fault.transcript], fault.typed
    assert SHOWN.get(fault.id, lambda *_: True)(screens, typed), fault.title
    if answer := re.search(r'The answer to "(.*)" was "(.*)":', fault.detail):
        asked = zip(screens, typed, strict=False)
        assert any(answer[1] in screen and answer[2] == line for screen, line in asked)
    if answer := re.match(r'The answer "(.*)" does not', fault.title):
        assert answer[1] in typed
    if board := re.search(r"(?:In|is|:) ([0-9_ ]+(?:/[0-9_ ]+)+)", fault.detail):
        assert board[1] in map(str, boards(screens))
    if board := re.search(r"should now be (.*)\.", fault.detail):
        before = boards(screens[:-1])[-1]
        assert board[1] in [str(before.after(move)) for move in before.moves]
        assert board[1] not in map(str, boards(screens[-1:]))
    if square := re.search(r"gap in row (.), column (.)", fault.detail):
        grid = boards(screens)[-1]
        assert divmod(grid.gap, grid.side) == (int(square[1]) - 1, int(square[2]) - 1)
    if fault.detail.startswith("The game took") and not fault.needs_person:
        assert counts_wrongly(screens, typed, fault.detail)
    if re.search("crashes|hangs", fault.title):
        assert fault.traceback


def assert_passes_were_exercised(result, runs, sizes):
    """A point has full marks only if some run did what the point is about."""
    turns = set()  # each board, a line typed at it, and the screen that followed
    for run in runs:
        grid = None
        for (screen, following), line in zip(pairwise(run.screens), run.typed, strict=False):
            if grid := read_screen(screen).grid or grid:
                turns.add((grid, line, following))
    has_slid = any(slides(grid, screen) for grid, _, screen in turns)
    has_slid_by_capital = any(line.isupper() and slides(grid, s) for grid, line, s in turns)
    sides = {grid.side for grid, _, _ in turns if len(grid.cells) - 1 in sizes}
    won = {grid.side for grid, _, _ in turns if is_about_to_win(grid)}
    is_exercised = {
        "introduction": lines(runs[0].screens[0]),
        "keys": has_slid_by_capital or not turns,  # with no game, there is no more to try
        "shuffle": len({run.screens[-1] for run in runs if boards(run.screens[-1:])}) >= 12,
        "move_prompt": has_slid,
        "board_update": has_slid,
        "win_and_replay": won and sides <= won,
        "move_count": won and sides <= won,
        "validation": has_slid and any(line == "7" for _, line, _ in turns),
    }
    for part in result.parts:
        assert is_exercised[part.name] or not part.passed, part.name
