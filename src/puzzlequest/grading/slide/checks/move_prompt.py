"""Point 4: the prompt shows the valid moves, each with its letter."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from puzzlequest.core.slide.board import Convention, in_convention
from puzzlequest.grading.faults import Fault
from puzzlequest.grading.slide.checks.point import HALF, WHOLE, Point
from puzzlequest.grading.slide.observations import Controls, MovePrompt, Observations
from puzzlequest.grading.slide.recording import Recording
from puzzlequest.grading.slide.rules import MEANINGS
from puzzlequest.grading.slide.wording import DIRECTIONS, offered_moves
from puzzlequest.interaction.keys import WORDS

POINT = Point("move_prompt")


def faults(seen: Observations) -> Iterator[Fault]:
    controls, wanted = seen.controls, seen.edition.convention
    if not controls or not seen.keys_work:
        return
    called = {move: controls.names[key.lower()] for move, key in controls.keys.items()}
    meaning, run = _meaning(called), _run_with_every_move(seen, controls)
    if controls.has_names and not meaning:
        title = "The directions mean neither the tile's way nor the gap's"
        ways = ", ".join(f'"{name}" takes it {WORDS[move]}' for move, name in called.items())
        yield POINT.fault("convention", title, HALF, run, f"Watch the gap: {ways}.")
        return  # wrong prompts follow from that
    if wrong := wrong_prompts(seen):
        yield _wrong_prompt(seen, controls, wrong)
    if controls.has_names and meaning and wanted and meaning != wanted:
        detail = f"Here {MEANINGS[meaning]}. It was asked that {MEANINGS[wanted]}."
        yield POINT.fault("convention", "The directions are reversed", HALF, run, detail)


def _run_with_every_move(seen: Observations, controls: Controls) -> Recording:
    """Return the shortest run in which all four keys are pressed, if there is one."""
    keys, first = set(controls.keys.values()), len(seen.opening.steps)
    runs = [turn.run for turn in seen.turns] + [win.run for win in seen.wins]
    return next((run for run in runs if keys.issubset(run.typed[first:])), controls.run)


def _meaning(called: Mapping[str, str]) -> Convention | None:
    """Return the meaning of "left" under which each of the gap's moves has its name."""
    for meaning in MEANINGS:
        if all(name == WORDS[in_convention(move, meaning)] for move, name in called.items()):
            return meaning
    return None


def _wrong_prompt(seen: Observations, controls: Controls, wrong: list[MovePrompt]) -> Fault:
    grid, run = wrong[0]
    valid = _valid_moves(wrong[0], controls)
    moves = ", ".join(f"{name}-{valid[name]}" for name in DIRECTIONS if name in valid)
    row, column = divmod(grid.gap, grid.side)
    detail = f"With the gap in row {row + 1}, column {column + 1}, the moves are {moves}."
    if len(wrong) > 1 and len({_words(each) for each in seen.prompts}) == 1:
        title = "The prompt is the same whichever moves are valid"
        return POINT.fault("prompt", title, WHOLE, run, detail)
    title = "The prompt does not show just the valid moves, each with its direction and letter"
    return POINT.fault("prompt", title, HALF, run, detail)


@lru_cache(maxsize=1)  # three points ask
def wrong_prompts(seen: Observations) -> list[MovePrompt]:
    """List the prompts that do not offer just the valid moves. A corrupt board excuses one."""
    if not (controls := seen.controls):
        return []
    wrong, is_contradicted = [], False
    for prompt in seen.prompts:
        valid = _valid_moves(prompt, controls)
        readings = list(offered_moves(prompt.run.screen, controls.names))
        if valid not in readings and not prompt.grid.missing:
            wrong.append(prompt)
        if readings and not any(each.items() <= valid.items() for each in readings):
            is_contradicted = True
    if wrong and not is_contradicted and _names_moves_its_own_way(seen.prompts, controls):
        return []
    return wrong


def _valid_moves(prompt: MovePrompt, controls: Controls) -> dict[str, str]:
    keys = (controls.keys[move].lower() for move in prompt.grid.moves)
    return {controls.names[key]: key for key in keys}


def _names_moves_its_own_way(prompts: Sequence[MovePrompt], controls: Controls) -> bool:
    """Tell whether each move, just when valid, brings its letter and some word into the prompt.

    That is how directions are known that are misspelt, shortened or in another language.
    """
    for move, key in controls.keys.items():
        valid = [_words(each) for each in prompts if move in each.grid.moves]
        blocked = [_words(each) for each in prompts if move not in each.grid.moves]
        own = frozenset.intersection(*valid).difference(*blocked) if valid else frozenset()
        words = {word for word, _ in own}
        if key.lower() not in words or len(words) == 1:
            return False
    return True


def _words(prompt: MovePrompt) -> frozenset[tuple[str, int]]:
    """Return the words and signs of a prompt, each numbered by how often it has come."""
    shown = prompt.run.shown
    text = " ".join(shown.below or shown.prose).lower()
    counts = Counter(re.findall(r"[a-z]+|[^\sa-z0-9]", text))
    return frozenset((word, nth) for word, count in counts.items() for nth in range(count))
