"""Marking interact(), so that it does not pay for the faults of the small functions.

If some of those are faulty, the game is played as written, and with the grader's own in their
place. The better run counts, since a game may rely on their wrong answers and be right.
"""

from collections.abc import Iterator
from dataclasses import replace

from puzzlequest.grading.edition import Edition
from puzzlequest.grading.faults import Fault, Findings
from puzzlequest.grading.maze.expected.reference import FUNCTIONS, TurnKind
from puzzlequest.grading.maze.interact.behaviour import CHECKS
from puzzlequest.grading.maze.interact.output import OUTPUT_CHECKS
from puzzlequest.grading.maze.interact.output_faults import output_faults, with_rewordings_as_one
from puzzlequest.grading.maze.interact.player import Player
from puzzlequest.grading.maze.interact.trial import Trial
from puzzlequest.grading.maze.interact.turn import Turn
from puzzlequest.grading.maze.loading import CALL_INTERACT, Loading, load
from puzzlequest.grading.maze.shared_code import may_misread_maze
from puzzlequest.grading.runner.endings import traceback_of
from puzzlequest.grading.runner.process import Program
from puzzlequest.grading.scheme import COSTS, Severity


def check_interact(
    program: Program, loading: Loading, edition: Edition, faulty: tuple[str, ...]
) -> tuple[Findings, bool]:
    """Return the game's own faults, and whether the faulty small functions make it diverge."""
    small = tuple(name for name in faulty if name != "interact")
    best = as_written = _run_checks(Player(program, loading.game, edition))
    faults = list(best.faults)
    load_fault, notes = loading.fault, loading.notes
    if small and (faults or load_fault):
        reloaded = load(program, loading.game.seed, small)
        substituted = _run_checks(Player(program, reloaded.game, edition))
        other, best = sorted([substituted, as_written], key=_merit)
        faults = list(_own_faults(best, other.player, small))
        load_fault = load_fault and reloaded.fault  # a left-over test may call a faulty function
        if best is substituted:
            notes = [*notes, f"interact was marked with the grader's {', '.join(small)}."]
    if "interact" not in faulty and TurnKind.START not in best.broken:
        faults += _signature_faults(best.player, loading.importing.skip)
    if loading.fault:
        left_out = "This run leaves out what crashes while the file is loaded."
        faults = [replace(each, detail=f"{each.detail} {left_out}".strip()) for each in faults]
    faults = ([load_fault] if load_fault else []) + with_rewordings_as_one(faults)
    return Findings(faults, notes), bool(_diverging(as_written) - _diverging(best))


def _run_checks(player: Player) -> Trial:
    """Run the checks of behaviour, and then those of output on the turns that behaved."""
    trial = Trial(player, CHECKS)
    if TurnKind.START not in trial.broken:
        trial.faults.update(output_faults(player, trial.right))
    return trial


def _merit(trial: Trial) -> tuple[int, float]:
    """Return a key that sorts the better run last: by its right turns, and then by its mark."""
    shown = sum(turn.has_right_maze for turn in trial.right)
    return shown, -sum(COSTS[fault.severity] for fault in trial.faults)


def _diverging(trial: Trial) -> set[str]:
    return {fault.id for fault, turn in trial.faults.items() if turn.has_diverged}


def _own_faults(best: Trial, other: Player, replaced: tuple[str, ...]) -> Iterator[Fault]:
    """Yield the better run's faults. One that a small function may cause needs a person."""
    is_as_written = not best.player.launch.substitute
    for fault, turn in best.faults.items():
        twin = other.same_turn(turn)
        looks_same = twin and (twin.transcript, twin.ending) == (turn.transcript, turn.ending)
        if not (is_as_written or looks_same):
            caveat = f"This run has the grader's {', '.join(replaced)}, not yours."
            fault = replace(fault, detail=f"{fault.detail} {caveat}".strip())
        if twin is None:  # the game relies on one wrong function, so no other was tried here
            may_follow = may_misread_maze(fault) or turn.expected.kind is TurnKind.DIRECTIONS
            is_doubtful = is_as_written and len(replaced) > 1 and may_follow
        elif turn.symptom:
            is_mended = not twin.symptom and twin.has_right_maze
            is_doubtful = is_mended or (is_as_written and twin.symptom is not turn.symptom)
        elif not twin.symptom and _failed_checks(twin) <= _failed_checks(turn) - {fault.id}:
            continue  # the wording or layout comes from a small function
        else:
            is_doubtful = False
        if is_doubtful:
            title = f"{fault.title}; a faulty small function may be the cause"
            fault = replace(fault, title=title, severity=Severity.UNSETTLED)
        yield fault


def _failed_checks(turn: Turn) -> set[str]:
    return {check.id for check in OUTPUT_CHECKS if check.run(turn)}


def _signature_faults(player: Player, skip: tuple[int, ...]) -> list[Fault]:
    """Check that interact() can be called once the file is imported, and returns None."""
    launch = player.launch._replace(name="a1", skip=skip, calls=CALL_INTERACT)
    fault = Fault("interact", "", FUNCTIONS["interact"], ("interact",), Severity.MINOR)
    for commands in ("q\ny", "e|e", "s|s|e|e"):
        last = player.play(player.example.playing(commands))[-1]
        if last.symptom:  # such as a last message that is returned, and not printed
            continue
        run = player.program.start(launch, [each.typed or "" for each in last.transcript[:-1]])
        typed = ", ".join(run.typed) or "nothing"
        if trace := traceback_of(run.ending, player.program.source):
            title = "interact() cannot be called by itself"
            return [replace(fault, title=title, severity=Severity.MODERATE, traceback=trace)]
        if run.returns and (value := run.returns[0][0]) != "None":
            detail = f"When {typed} is typed, it returns {value}."
            return [replace(fault, title="interact returns a value", detail=detail)]
    return []
