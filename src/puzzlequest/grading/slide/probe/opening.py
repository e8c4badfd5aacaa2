"""Finding the answers that lead to a game, whatever the program asks and in whatever order.

This is a best-first search. A node is a list of answers, and is visited by typing them. Its
children add each candidate answer to the prompt that follows, and cost more the less the wording
suggests them. A prompt that no branch has met is progress, so its children go to the front. One
that comes again has refused the answer, which ends that branch. A node is a game if pressing keys
there slides the tiles of a board.
"""

import heapq
import re
from collections.abc import Iterator
from itertools import count
from math import inf
from typing import NamedTuple

from puzzlequest.grading.runner.endings import EndKind
from puzzlequest.grading.slide import wording
from puzzlequest.grading.slide.observations import Opening, Step, Steps, Topic
from puzzlequest.grading.slide.probe.controls import KEYS, Start, is_turn, press_keys, working_keys
from puzzlequest.grading.slide.recording import Recording
from puzzlequest.grading.slide.screen import read_screen

SIZE_ANSWERS = {"1": "2", "8": "15", "3": "4", "a": "b", "8-puzzle": "15-puzzle", "3x3": "4x4"}
_SEPARATORS = (" ", "", ",", ", ")
_KEY_WORDS = re.compile("letters|keys|characters|left", re.I)
_MAX_STEPS = 10
_MAX_VISITS = 120
_HANG_COST = 9  # visits
_LIKELY = 5  # the cost below which answers are what a player would type


class _Node(NamedTuple):
    priority: tuple[int, int, int]
    """Its cost since the last progress; then the longest first; then the oldest."""
    cost: int = 0
    steps: Steps = ()
    prompts: frozenset[object] = frozenset()
    """The prompts that it has answered."""


def answers(steps: Steps) -> tuple[str, ...]:
    return tuple(step.answer for step in steps)


def explore(start: Start, visits: int, known: Steps = ()) -> Iterator[tuple[Steps, Recording, int]]:
    """Yield the answers, the run and the cost of each node that ends or has a new prompt.

    Answers that are ``known`` to have worked before are tried first.
    """
    order, expanded = count(1), set[object]()
    waiting = [_Node((0, 0, 0))]
    while waiting and visits > 0:
        node = heapq.heappop(waiting)
        steps, run = node.steps, start(answers(node.steps))
        has_hung = run.ending and run.ending.kind is EndKind.HANG
        visits -= _HANG_COST if has_hung else 1
        # A pause refuses nothing, so one that follows other words is another one.
        name = run.screen if wording.is_pause(run.screen) else run.prompt_id
        prompt = name, run.shown.has_numbers
        if run.ending or prompt not in node.prompts:
            yield steps, run, node.cost
        is_refusal = prompt in node.prompts and not _letters_given(steps)
        # A prompt that takes any answer would otherwise multiply all that follows it.
        state = (prompt, *(step.answer for step in steps if step.topic is not Topic.OTHER))
        if run.ending or is_refusal or state in expanded or len(steps) == _MAX_STEPS:
            continue
        delay = node.priority[0] if prompt in expanded else 0
        expanded |= {state, prompt}
        is_playing = is_turn(steps, run.screen)
        for rank, step in enumerate(_candidates(run.screen, steps, known)):
            if step.topic is Topic.OTHER or not is_playing:
                priority = (delay + rank, -len(steps) - 1, next(order))
                child = _Node(priority, node.cost + rank, (*steps, step), node.prompts | {prompt})
                heapq.heappush(waiting, child)


def _letters_given(steps: Steps) -> int:
    """Count the keys given one by one so far, or return 0 if all four have been."""
    return sum(step.topic is Topic.LETTER for step in steps) % len(KEYS)


def _candidates(screen: str, steps: Steps, known: Steps) -> list[Step]:
    """List the answers to try at a prompt, the likeliest first."""
    prompt, words = wording.prompt_line(screen).lower(), wording.prompt_words(screen)
    yes_and_no = wording.yes_and_no(screen)
    letter = [Step(Topic.LETTER, KEYS[_letters_given(steps)], screen)]
    others = [Step(Topic.OTHER, each, screen) for each in (*yes_and_no, "", "y", "n", "yes", "Sam")]
    if _letters_given(steps):
        return letter + (others if yes_and_no else [])
    last_lines = "".join(read_screen(screen).prose[-2:])
    separators = (*_SEPARATORS, *(sign for sign in ";/-|.，" if sign in last_lines))  # noqa: RUF001
    keys = [Step(Topic.KEYS, separator.join(KEYS), screen) for separator in separators]
    # An 8 at a prompt for the side would deal 63 tiles.
    numbers = ["3"] if re.search(r"dimension|side|\bn ?[x*] ?n|rows", prompt) else []
    numbers += sorted([*SIZE_ANSWERS, *SIZE_ANSWERS.values()], key=lambda each: each not in words)
    setting = Topic.SIZE if wording.asks_for_size(screen) else Topic.MENU
    sizes = [Step(setting, each, screen) for each in (*numbers[:3], *words[:3], *numbers)]
    if yes_and_no or wording.is_pause(screen):
        ranked = others + sizes + keys + letter
    elif len(wording.directions_in(prompt)) == 1 or re.search(r"first (letter|key)|1st", prompt):
        ranked = letter + keys + sizes + others
    elif _KEY_WORDS.search(prompt):
        ranked = keys + letter + others + sizes
    elif re.search(r"\bname", prompt):
        ranked = others[::-1] + sizes + keys + letter
    elif setting is Topic.SIZE or any(step.gives_keys for step in steps):
        ranked = sizes + keys + letter + others
    else:
        ranked = keys + letter + sizes + others
    same = [s for s in known if wording.prompt_id(s.screen) == wording.prompt_id(screen)]
    alike = [s for s in known if s.topic is ranked[0].topic and s.topic is not Topic.LETTER]
    unique: dict[str, Step] = {}
    for step in (*same[:1], *alike, *ranked, *(Step(setting, word) for word in words)):
        unique.setdefault(step.answer, step._replace(screen=screen))
    return list(unique.values())


def find_opening(start: Start) -> Opening:
    """Return a way into a game in which all four keys work, or else the best that was found."""
    games: list[Opening] = []
    visited: list[tuple[Opening, int]] = []
    cost_limit = inf
    for steps, run, cost in explore(start, _MAX_VISITS):
        if cost >= cost_limit:
            break
        visited.append((Opening(steps, run, {}, starts_game=False), cost))
        if run.ending or _letters_given(steps) or not (grid := run.grid):
            continue
        opening = Opening(steps, run, working_keys(start, steps, run, grid), starts_game=True)
        if opening.keys or is_turn(steps, run.screen):
            games.append(opening)
            cost_limit = min(cost_limit, cost + 2 * _LIKELY)  # others may make all our keys work
        # Keys of the program's own may be only a default, which another answer lets us change.
        may_choose = any(re.search(r"(?i)\b(keys|letters|controls)\b", s.screen) for s in steps)
        if len(opening.keys) == len(KEYS) and (_has_our_keys(opening) or not may_choose):
            break
    if not games:
        return _furthest(visited)
    opening = max(games, key=lambda each: (len(each.keys), _has_our_keys(each)))
    return _without_wrong_answers(start, opening) if len(opening.keys) == len(KEYS) else opening


def _has_our_keys(opening: Opening) -> bool:
    return all(key.lower() in KEYS for key in opening.keys.values())


def _furthest(visited: list[tuple[Opening, int]]) -> Opening:
    """Return the run to show where no answers start a game.

    That is one that seems to ask for a move; else one at a prompt that no answer got past; else
    one that ends. Wild guesses are left out, since they may be what stopped the program.
    """
    waiting = [each for each, _ in visited if not each.run.ending]
    likely = [each for each, cost in visited if cost < _LIKELY]
    ended = [each for each in likely if each.run.ending]
    if turn := next(filter(_looks_like_a_turn, waiting), None):
        return turn
    passed = {wording.prompt_id(step.screen) for each in waiting + ended for step in each.steps}
    stuck = [each for each in likely if not each.run.ending and each.run.prompt_id not in passed]
    best = stuck or ended or [visited[0][0]]
    return max(best, key=lambda each: len({step.topic for step in each.steps}))


def _looks_like_a_turn(opening: Opening) -> bool:
    screen = opening.run.screen
    if opening.steps and any(wording.offered_moves(screen, KEYS)):
        return True
    is_setting = _KEY_WORDS.search(wording.prompt_line(screen)) or wording.asks_for_size(screen)
    return read_screen(screen).has_numbers and not (is_setting or wording.is_pause(screen))


def _without_wrong_answers(start: Start, opening: Opening) -> Opening:
    """Drop the answers that were refused, and mend those that were taken though they were wrong."""
    last_question = wording.prompt_id(opening.steps[-1].screen) if opening.steps else ""
    for at in reversed(range(len(opening.steps))):
        for replacement in _replacements(opening.steps[at], opening.steps[at + 1 :]):
            steps = (*opening.steps[:at], *replacement, *opening.steps[at + 1 :])
            run = start(answers(steps))
            if run.ending or not (grid := run.grid) or run.prompt_id == last_question:
                continue
            if press_keys(start, run, grid, list(opening.keys.values())) == opening.keys:
                asked = zip(steps, run.screens, strict=False)
                steps = tuple(step._replace(screen=screen) for step, screen in asked)
                opening = opening._replace(steps=steps, run=run)
                break
    return opening


def _replacements(step: Step, later: Steps) -> Iterator[Steps]:
    """Yield what to try in a step's place: no answer at all, then any that suit its prompt."""
    yield ()
    offered = wording.listed_answers(step.screen)
    wants_keys = _KEY_WORDS.search(step.screen) and not any(each.gives_keys for each in later)
    if step.topic is Topic.KEYS and not wants_keys:
        yield from ((Step(Topic.OTHER, answer),) for answer in (*offered, ""))
        yield (Step(Topic.MENU, "1"),)
    elif step.topic is Topic.MENU and step.answer not in offered:
        # A prompt that takes a name is no menu.
        yield from ((Step(Topic.OTHER, answer),) for answer in (*offered, "Sam"))
