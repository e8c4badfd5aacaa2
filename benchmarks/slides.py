"""The tile solver: its tables, its proofs, the length of its solutions, and its hints.

With no ROW this is the short run, which takes about two minutes on two quiet cores. Times are
for the whole process, but for the hints. Every solution is replayed, and checked against the
optimal length where that is known.

--data names a folder of published boards, with an id, a board and a length on each line, parted
by tabs: korf100.tsv, antipodes80.tsv, korf-felner50.tsv, deepcubea-6x6.tsv and deepcubea-7x7.tsv.
A row whose file is missing uses seeded shuffles, and its lengths are held to no target.

--release names the Python of an install of release fb76b29, for the row "speed" to run beside.
"""

import argparse
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean, median
from time import perf_counter

from puzzlequest import Board, parse_board
from puzzlequest.core.grid import Size, opposite
from puzzlequest.core.slide.goals import goal_board
from puzzlequest.generators.boards import boards
from puzzlequest.solvers.slide.hints import Guide
from puzzlequest.solvers.slide.ida_star import Proof
from puzzlequest.solvers.slide.pattern_db import open_views
from puzzlequest.solvers.slide.search import Arrangement
from puzzlequest.solvers.slide.symmetry import upright

COMMAND = [sys.executable, "-m", "puzzlequest"]
TRANSPOSED = parse_board("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0")  # 72 moves
PEER_SECONDS = 30


def shuffles(width, height, count):
    return dict.fromkeys(islice(boards(Size(width, height), 1), count))


def published(options, name, side, count):
    """Map each board to its published length, or seeded boards to None."""
    if options.data is None or not (options.data / name).exists():
        return shuffles(side, side, count)
    rows = [line.split("\t") for line in (options.data / name).read_text().splitlines()]
    return {parse_board(row[1]): int(row[2]) for row in rows}


def timed(command, text="", cores=None):
    """Return a whole process's seconds, its output, and its peak memory in MB."""
    pin = cores and (lambda: os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores]))
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as output:
        given.write(text)
        given.seek(0)
        began = perf_counter()
        process = subprocess.Popen(
            command, stdin=given, stdout=output, stderr=subprocess.DEVNULL, preexec_fn=pin
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = perf_counter() - began
        if process.returncode:
            sys.exit(f"{command} failed")
        output.seek(0)
        return seconds, output.read(), usage.ru_maxrss / 1024


def solve(known, *flags, goal="last", cores=None, program=COMMAND):
    """Solve boards in one process, check every answer, and return the seconds and the results."""
    command = [*program, "solve", "slide", "--file", "-", "--json", "--goal", goal, *flags]
    seconds, output, _ = timed(command, "\n".join(map(str, known)), cores)
    results = [json.loads(line) for line in output.splitlines()]
    for (board, length), result in zip(known.items(), results, strict=True):
        is_wrong_proof = result["optimal"] and length not in (None, result["length"])
        if board.apply(result["moves"]) != goal_board(goal, board.size) or is_wrong_proof:
            sys.exit(f"wrong solution for {board}")
    return seconds, results


def solve_each(known, *flags):
    """Solve each board in a process of its own. Return the times and the results."""
    runs = [solve({board: length}, *flags) for board, length in known.items()]
    return [seconds for seconds, _ in runs], [results[0] for _, results in runs]


def against(value, target, unit="", at_least=False):
    if target is None:
        return f"{value:,.5g}{unit}"
    is_met = value >= target if at_least else value <= target
    return f"{value:,.5g}{unit} [{target:,}: {'met' if is_met else 'MISSED'}]"


def show(what, *notes):
    print(f"{what:<44}{'; '.join(notes)}", flush=True)


def build(what, target, *flags):
    folder = Path(os.environ["PUZZLEQUEST_CACHE_DIR"])
    seconds, _, memory = timed([*COMMAND, "tables", "build", *flags])
    size = sum(path.stat().st_size for path in folder.glob("*.table")) / 1e6
    notes = against(seconds, target[0], " s"), against(round(size), target[1], " MB on disk")
    show(f"{what}: build", *notes, f"{memory:.0f} MB of memory")


def search(what, known, target, rounds=7, goal="last"):
    runs = [solve(known, goal=goal) for _ in range(rounds)]
    nodes = sum(result["nodes"] for result in runs[0][1])
    show(what, against(median(run[0] for run in runs), target, " s"), f"{nodes / 1e6:.1f}M nodes")
    return runs[0][1]


def lengths(what, known, count, targets, *flags, are_optimal=False):
    """Show a sample's mean length, or how far that is over the published lengths of its boards."""
    sample = dict(islice(known.items(), count))
    times, results = solve_each(sample if are_optimal else dict.fromkeys(sample), *flags)
    length, (percent, seconds) = mean(result["length"] for result in results), targets
    notes = [f"{length:,.2f} moves"]
    if None not in sample.values():
        excess = round(100 * length / mean(sample.values()) - 100, 2)
        notes.append(against(excess, percent, f"% over the published {mean(sample.values()):.2f}"))
    notes += against(round(mean(times), 2), seconds, " s"), f"slowest {max(times):.2f} s"
    show(f"{what}: mean of {len(sample)}", *notes)


def speed(options):
    """Take turns with the release on one core, each with its own tables, and compare the moves."""
    if options.release is None:
        return show("4x4 beside the release", "needs --release")
    programs = COMMAND, [options.release, "-m", "puzzlequest"]
    hundred = published(options, "korf100.tsv", 4, 100)
    for known in (hundred, shuffles(4, 4, 300)):
        ours, theirs = (solve(known, program=each)[1] for each in programs)  # builds the tables
        if [result["moves"] for result in ours] != [result["moves"] for result in theirs]:
            sys.exit("the release finds other solutions")
        rounds = [[solve(known, cores=1, program=each)[0] for each in programs] for _ in range(15)]
        now, before = map(median, zip(*rounds, strict=True))
        ratio = against(round(now / before, 3), 0.6, " of its time")
        show(
            f"4x4, {len(known)} boards, one core", f"{now:.3f} s", f"release {before:.3f} s", ratio
        )
    return None


def korf(options):
    known = published(options, "korf100.tsv", 4, 100)
    build("4x4 default tables", (3, 64))
    results = search("4x4, 100 boards", known, None)
    turned = {
        Board(tuple(tile and 16 - tile for tile in reversed(board.tiles)), 4): length
        for board, length in known.items()
    }
    search("the same with the gap first, as published", turned, None, goal="first")
    easiest = sorted(results, key=lambda result: result["nodes"])[:25]
    program = Path(os.environ["PUZZLEQUEST_CACHE_DIR"], "baseline")
    subprocess.run(["cc", "-O2", Path(__file__).with_name("baseline.c"), "-o", program], check=True)
    text = "\n".join(result["board"].replace("/", " ") for result in easiest)
    seconds, output, _ = timed([program], text)
    if output.split() != [str(result["length"]) for result in easiest]:
        sys.exit("the baseline found other lengths")
    ours = sum(result["seconds"] for result in easiest)
    show(
        "baseline.c on the 25 easiest", f"{seconds:.2f} s", f"{seconds / ours:.0f} times our search"
    )


def cores(options):
    timed([*COMMAND, "tables", "build"])
    (one, (alone,)), (two, (shared,)) = (solve({TRANSPOSED: 72}, cores=count) for count in (1, 2))
    if alone["moves"] != shared["moves"]:
        sys.exit("two cores found another solution")
    speed_up = against(one / two, 1.7, " times as fast", at_least=True)
    show("the 72-move 4x4", f"{one:.2f} s on one core", f"{two:.2f} s on two", speed_up)


def large(options):
    timed([*COMMAND, "tables", "build"])
    build("4x4 large tables", (60, 300), "--large")
    search("large tables: 100 boards", published(options, "korf100.tsv", 4, 100), 0.35)
    search("large tables: the 72-move board", {TRANSPOSED: 72}, None, rounds=1)
    search("large tables: the hardest", published(options, "antipodes80.tsv", 4, 17), 12, rounds=1)


def near(options):
    known, random = {}, Random(1)
    for side in (5, 6):
        for moves in [30, 40, 50] * 8:  # a random walk that never steps straight back
            board, last = Board.solved(Size(side, side)), ""
            for _ in range(moves):
                last = random.choice([move for move in board.legal_moves if move != opposite(last)])
                board = board.apply(last)
            known[board] = None
    seconds, results = solve(known)
    proved = against(sum(result["optimal"] for result in results), 48, " proved", at_least=True)
    slowest = max(result["seconds"] for result in results)
    show("48 5x5 and 6x6 within 50 moves", proved, f"{seconds:.2f} s", f"slowest {slowest:.2f} s")


def narrow(options):
    for size in (Size(2, 7), Size(2, 8), Size(3, 5), Size(3, 6)):
        timed([*COMMAND, "tables", "clear"])
        build(f"{size} default tables", (3, 64), "--size", str(size))
        known = shuffles(*size, 100 if options.full else 10 if size.area == 18 else 30)
        seconds, results = solve(known)
        left = {
            board: None
            for board, result in zip(known, results, strict=True)
            if not result["optimal"]
        }
        proved = against(1 - len(left) / len(known), 0.9, " proved", at_least=True)
        show(f"{size}: {len(known)} shuffles", proved, f"{seconds / len(known):.3f} s a board")
        if left:
            seconds, results = solve(left, "--optimal")
            proved = sum(result["optimal"] for result in results)
            show(
                "  the rest with --optimal",
                against(proved, len(left), at_least=True),
                f"{seconds:.1f} s",
            )


def five(options):
    lengths("5x5", published(options, "korf-felner50.tsv", 5, 50), 50, (1.5, 1), are_optimal=True)
    build("5x5 tables", (60, 300), "--size", "24")


def beyond(options):
    for side, target in ((6, 2.5), (7, 4)):
        known = published(options, f"deepcubea-{side}x{side}.tsv", side, 100)
        lengths(f"{side}x{side}", known, 100 if options.full else 30, (target, 1))


def huge(options):
    lengths("10x10", shuffles(10, 10, 10), 10, (None, 2))
    lengths("100x2", shuffles(100, 2, 3), 3, (None, 2))
    lengths("100x100", shuffles(100, 100, 1), 1, (None, 10))


def limit(options):
    for side, target in ((6, 0), (7, 1)):
        known = published(options, f"deepcubea-{side}x{side}.tsv", side, 100)
        count, what = 100 if options.full else 10, f"{side}x{side}, --time-limit 10"
        lengths(what, known, count, (target, None), "--time-limit", "10")


def cycled(options):
    # The gap has farther to go on a larger board: each row or column more adds two moves.
    for side, target in ((6, 28), (10, 44), (100, 404)):
        board = Board((2, 3, 1, *range(4, side * side), 0), side)
        seconds, (result,) = solve({board: None})
        notes = against(result["length"], target, " moves"), f"{seconds:.2f} s"
        show(f"{side}x{side} with tiles 1, 2 and 3 cycled", *notes)


def hints(options):
    for side, count in ((4, 100), (5, 20), (7, 20), (10, 10)):
        times, plans = [], []
        for board in shuffles(side, side, count):
            guide, began = Guide(), perf_counter()
            guide.hint(board)
            times.append(1000 * (perf_counter() - began))
            plans.append(sum(map(len, guide.plan(board))))
        notes = (
            against(median(times), 50 if side == 4 else None, " ms at the median"),
            against(max(times), 1000, " ms at most"),
        )
        show(f"{side}x{side}: the first hint", *notes, f"plans of {mean(plans):.1f} moves")


def proofs(options):
    """Give each board a minute, the likeliest first, until two in a row fail or 25 are proved."""
    timed([*COMMAND, "tables", "build", "--size", "24"])
    known = published(options, "korf-felner50.tsv", 5, 50)

    def forecast(board):
        ends = Arrangement.of(board), upright(Arrangement.of(board).inverse())[0]
        both = [Proof(start, open_views(start)) for start in ends]
        for proof in both:
            proof.search(15_000_000)
        return min(proof.forecast(known[board] or both[0].bound + 12) for proof in both)

    proved, failures = 0, 0
    for board in sorted(known, key=forecast):
        seconds, (result,) = solve({board: known[board]}, "--optimal", "--time-limit", "59.5")
        proved, failures = (proved + 1, 0) if result["optimal"] else (proved, failures + 1)
        verdict = "proved" if result["optimal"] else "not proved"
        notes = f"{result['length']} moves, {verdict}", f"{result['nodes'] / 1e6:,.0f}M nodes"
        show(f"  board {list(known).index(board) + 1}", *notes, f"{seconds:.1f} s")
        if (failures == 2 or proved == 25) and not options.full:
            break
    show("5x5 with --optimal, a minute each", against(proved, 25, " proved", at_least=True))


def peer_seconds(tiles):
    import slidingpuzzle

    began = perf_counter()
    slidingpuzzle.search(slidingpuzzle.from_iter(4, 4, tiles))
    return perf_counter() - began


def peer(options):
    results = solve(published(options, "korf100.tsv", 4, 100))[1]
    solved = []
    for result in sorted(results, key=lambda result: result["nodes"])[:4]:
        with multiprocessing.Pool(1) as pool:
            task = pool.apply_async(peer_seconds, [parse_board(result["board"]).tiles])
            task.wait(PEER_SECONDS)
            solved += [(task.get(), result["seconds"])] if task.ready() else []
    show("slidingpuzzle on the 4 easiest", f"{len(solved)} solved in {PEER_SECONDS} s each")
    if solved:
        theirs, ours = map(sum, zip(*solved, strict=True))
        show("  on those", f"{theirs:.1f} s", f"{theirs / ours:,.0f} times our search")


SHORT = {
    row.__name__: row
    for row in (speed, korf, cores, large, near, narrow, five, beyond, huge, cycled, hints)
}
LONG = {row.__name__: row for row in (limit, proofs, peer)}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    rows = f"short: {', '.join(SHORT)}; long: limit (3 minutes), proofs (about 6), peer (2)"
    parser.add_argument("rows", nargs="*", metavar="ROW", help=rows)
    parser.add_argument("--data", type=Path, metavar="FOLDER")
    parser.add_argument("--release", metavar="PYTHON")
    parser.add_argument("--full", action="store_true", help="use every board, not a sample")
    options = parser.parse_args()
    if unknown := set(options.rows) - {*SHORT, *LONG}:
        parser.error(f"{min(unknown)} is no row ({rows})")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an install has its modules compiled
    for name in options.rows or SHORT:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["PUZZLEQUEST_CACHE_DIR"] = os.environ["PYTHONPYCACHEPREFIX"] = folder
            solve({Board.solved(Size(3, 3)): 0})  # compiles them
            (SHORT | LONG)[name](options)


if __name__ == "__main__":
    main()
