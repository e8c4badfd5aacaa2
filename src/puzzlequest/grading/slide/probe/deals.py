"""Choosing each size, and being dealt many boards of it."""

from collections.abc import Iterable, Iterator

from puzzlequest.grading.slide import wording
from puzzlequest.grading.slide.grid import Grid
from puzzlequest.grading.slide.observations import Deal, Step, Steps, Topic
from puzzlequest.grading.slide.probe.controls import offers_its_moves
from puzzlequest.grading.slide.probe.opening import SIZE_ANSWERS, answers
from puzzlequest.grading.slide.probe.player import Player
from puzzlequest.grading.slide.recording import Recording
from puzzlequest.grading.slide.screen import latest_board

_COUNTERPARTS = SIZE_ANSWERS | {large: small for small, large in SIZE_ANSWERS.items()}


def other_sizes(steps: Steps) -> Iterator[Steps]:
    """Yield the steps with one answer changed to give the other puzzle, the likeliest first."""
    places = [at for at, step in enumerate(steps) if not step.gives_keys]
    places.sort(key=lambda at: (steps[at].topic is not Topic.SIZE, -at))
    changes = [(at, _COUNTERPARTS.get(steps[at].answer, "")) for at in places]
    for at in places:
        topic, _, screen = steps[at]
        if topic is not Topic.OTHER or wording.asks_for_size(screen):
            changes += [(at, answer) for answer in (*wording.prompt_words(screen), *_COUNTERPARTS)]
        else:
            changes += [(at, answer) for answer in wording.listed_answers(screen)]
    for at, answer in dict.fromkeys(changes):
        if answer and answer != steps[at].answer:
            yield (*steps[:at], Step(Topic.SIZE, answer, steps[at].screen), *steps[at + 1 :])


def has_levels(player: Player, deal: Deal, steps: Steps) -> bool:
    """Tell whether another answer, at some prompt besides the size's, changes a deal."""
    size = {step for step in steps if step.topic is Topic.SIZE}
    runs = (player.start(answers(each)) for each in other_sizes(steps) if size.issubset(each))
    others = (read_deal(player, run, steps) for run in runs)
    return any(each.side == deal.side and each.grid != deal.grid for each in others)


def choose_size(player: Player, steps: Steps, side: int, seeds: Iterable[int]) -> Deal:
    """Return a deal of a side or, if no answers give one, the likeliest try, with no grid."""
    tries = []
    for each in (steps, *other_sizes(steps)):
        deal = read_deal(player, player.start(answers(each)), each)
        if deal.side == side:
            return deal
        tries.append(deal)
    has_choice = any(step.topic is Topic.SIZE for step in steps)
    likeliest = tries[1 if has_choice else 0]._replace(side=side, grid=None)
    # A shuffle may crash only now and then.
    again = deal_many(player, likeliest, seeds) if likeliest.run.has_crashed else ()
    return next((each for each in again if each.grid and each.grid.side == side), likeliest)


def deal_many(player: Player, first: Deal, seeds: Iterable[int]) -> Iterator[Deal]:
    """Yield what the answers of ``first`` deal with each seed, up to the first hang."""
    for seed in seeds:
        run = player.start(answers(first.steps), seed)
        yield read_deal(player, run, first.steps, first.side)
        if run.ending and run.ending.fault and not run.ending.error:
            return


def read_deal(player: Player, run: Recording, steps: Steps, side: int = 0, since: int = 0) -> Deal:
    """Return the deal that a run has shown, on the screens from ``since`` on."""
    if not since and run.typed and not player.asks_for_move(run):
        since = 1  # the first screen may hold an example
    grid = None if run.has_crashed else latest_board(run.screens[since:])
    is_shown_now = bool(run.shown.grid)
    if grid and grid.missing:  # of two blanks, the gap is the one whose moves the prompt offers
        fitting = (g for g in grid.with_each_gap() if offers_its_moves(g, run, player.keys))
        grid = next(fitting, grid)
    elif side and not is_shown_now and wording.announces_win(player.messages([run.screen])):
        grid = Grid.of([*range(1, side * side), 0])  # a win may leave out the last board
    elif grid and grid.is_solved and not is_shown_now:
        grid = None  # a picture of the goal, in the introduction
    return Deal(side or (grid.side if grid else 0), steps, grid, run)
