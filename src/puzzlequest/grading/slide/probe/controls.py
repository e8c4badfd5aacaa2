"""Learning which keys make which moves, and what the program calls them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import permutations

from puzzlequest.core.grid import SLIDES, opposite
from puzzlequest.grading.slide import wording
from puzzlequest.grading.slide.grid import Grid
from puzzlequest.grading.slide.observations import Controls, MovePrompt, Opening, Steps, Topic
from puzzlequest.grading.slide.recording import Recording
from puzzlequest.grading.slide.screen import read_screen
from puzzlequest.grading.slide.wording import DIRECTIONS

KEYS = "jkvb"  # none is a word, the initial of a direction, or a usual command
_FIXED_KEYS = (tuple("adws"), tuple("lrud"), DIRECTIONS)
_NAMED_BY_PROMPTS = ()
_ROUNDS = 4

Start = Callable[[tuple[str, ...]], Recording]
"""Gives the run in which some lines are typed."""


def is_turn(steps: Steps, screen: str) -> bool:
    """Tell whether a prompt offers directions with the keys that were given."""
    if not any(step.gives_keys for step in steps):
        return False
    if wording.is_pause(screen) or wording.asks_for_size(screen):
        return False
    if read_screen(screen).has_numbers:
        return any(wording.offered_moves(screen, KEYS))
    prompt = wording.prompt_line(screen)  # with no board, it may only be repeating the keys
    is_about_moving = "move" in wording.tokens(prompt) and not wording.yes_and_no(screen)
    return is_about_moving and any(wording.offered_moves(prompt, KEYS))


def working_keys(start: Start, steps: Steps, run: Recording, grid: Grid) -> dict[str, str]:
    """Return the key for each move that works: ours, in either case, or else the program's own."""
    screen = run.screen
    sets: list[Sequence[str]] = [KEYS, KEYS.upper()] if any(s.gives_keys for s in steps) else []
    if not (wording.is_pause(screen) or wording.asks_for_size(screen) or is_turn(steps, screen)):
        sets += [_NAMED_BY_PROMPTS, *_FIXED_KEYS]
    return next(filter(None, (press_keys(start, run, grid, keys) for keys in sets)), {})


def press_keys(start: Start, run: Recording, grid: Grid, keys: Sequence[str]) -> dict[str, str]:
    """Press each key in turn for some rounds, and return the key that makes each move.

    With no keys given, those are pressed that the prompts name. A key that is blocked in one
    round is free in the next, since its opposite has been pressed in between.
    """
    slides = Counter[tuple[str, str]]()
    pool = list(keys) or _named_keys(run.screen)
    for _ in range(_ROUNDS):
        for key in pool:
            if slide := _press(start, run, grid, key):
                move, grid, run = slide
                slides[move, key] += 1
                if not keys:
                    pool += [new for new in _named_keys(run.screen) if new not in pool]
        has_one_key_each = sorted(move for move, _ in slides) == sorted(SLIDES)
        if has_one_key_each or not slides:
            break
    found: dict[str, str] = {}
    for (move, key), _ in slides.most_common():  # a blocked key may make some other move
        if key not in found.values():
            found.setdefault(move, key)
    return found if len(found) > 1 else {}  # a demonstration goes on at any key


def _press(
    start: Start, run: Recording, grid: Grid, key: str
) -> tuple[str, Grid, Recording] | None:
    """Return the move that a key makes, with the board and the run after it; None if no move."""
    after = start((*run.typed, key))
    if wording.is_pause(after.screen) and not after.shown.grids:
        after = start((*after.typed, ""))
    elif replies := wording.answers_to_continue(after.screen):
        after = start((*after.typed, replies[0]))
    shown = read_screen("\n".join(after.screens[len(run.screens) :]))
    if after.ending or shown.shows(grid):
        return None
    for before in grid.with_each_gap():
        for move in before.moves:
            if shown.shows(moved := before.after(move)):
                return None if moved.is_in_order else (move, moved, after)
    return None


def _named_keys(screen: str) -> list[str]:
    words = wording.tokens(" ".join(read_screen(screen).below[-5:]))
    return list(dict.fromkeys(word for word in words if len(word) == 1))[:8]


def all_keys(opening: Opening, first_prompts: Iterable[Recording]) -> dict[str, str]:
    """Return a key for each move, or none. One that does not work gets the move that it should.

    The keys that work show which meaning of "left" is intended. If none does, the prompts do.
    """
    working = opening.keys
    spare = [key for key in KEYS if key not in working.values()]
    if len(working) == len(SLIDES) or (working and len(spare) == 1):
        return {move: working.get(move) or spare[0] for move in SLIDES}
    asked = _asked_directions(opening.steps) or dict(zip(KEYS, DIRECTIONS, strict=True))
    by_gap = {word[0].upper(): key for key, word in asked.items()}
    by_tile = {opposite(move): key for move, key in by_gap.items()}
    if working:
        return next((keys for keys in (by_gap, by_tile) if working.items() <= keys.items()), {})
    boards = [(run.grid, run) for run in first_prompts if run.grid]
    for_gap = sum(offers_its_moves(grid, run, by_gap) for grid, run in boards)
    for_tile = sum(offers_its_moves(grid, run, by_tile) for grid, run in boards)
    if for_gap == for_tile:
        return {}
    return by_gap if for_gap > for_tile else by_tile


def offers_its_moves(grid: Grid, run: Recording, keys: Mapping[str, str]) -> bool:
    """Tell whether a run's prompt names just the keys that are valid on a board."""
    valid = {keys.get(move) for move in grid.moves}
    readings = wording.offered_moves(run.screen, keys.values())
    return any(set(reading.values()) == valid for reading in readings)


def name_keys(keys: Mapping[str, str], opening: Opening, prompts: Iterable[MovePrompt]) -> Controls:
    """Name the keys as most prompts do, or else as they were asked for."""
    letters = [keys[move].lower() for move in SLIDES]
    prompts = sorted(prompts, key=lambda prompt: -len(prompt.grid.moves))
    readings = [list(wording.offered_moves(prompt.run.screen, letters)) for prompt in prompts]

    def agreement(names: Mapping[str, str]) -> int:
        """Count the keys that the prompts name so, each prompt in the reading that agrees best."""
        pairs = {(word, key) for key, word in names.items()}
        shared = [[len(pairs & reading.items()) for reading in prompt] for prompt in readings]
        return sum(max(counts, default=0) for counts in shared)

    asked, are_chosen = _asked_directions(opening.steps), set(letters) == set(KEYS)
    stated = [asked] if asked and are_chosen else []
    namings = [dict(zip(letters, words, strict=True)) for words in permutations(DIRECTIONS)]
    names = max(stated + namings, key=agreement)
    has_names = bool(stated or agreement(names))
    run = prompts[0].run if prompts else opening.run
    return Controls(keys, names, has_names, asked, are_chosen, run)


def _asked_directions(steps: Steps) -> dict[str, str]:
    """Return the direction that each of our letters was asked for; nothing if that is not said."""
    prompts = [wording.prompt_line(step.screen) for step in steps if step.topic is Topic.LETTER]
    singles = [words for words in map(wording.directions_in, prompts) if words]
    orders = [[words[-1] for words in singles], [words[0] for words in singles]]
    for step in (step for step in steps if step.gives_keys):
        texts = (*reversed(read_screen(step.screen).prose), step.screen)
        orders += [list(dict.fromkeys(wording.directions_in(text))) for text in texts]
    whole = (order for order in orders if sorted(order) == sorted(DIRECTIONS))
    return dict(zip(KEYS, next(whole, ()), strict=False))
