"""Time the grader, and count how many sample submissions it judges rightly.

    python benchmarks/grading.py           one submission, and a class of 100 on two cores
    python benchmarks/grading.py samples   every sample, and every pair of maze faults

The targets are in seconds, so each time is also given in starts of Python, measured in the same
run. The status is 1 if a target is missed or a sample is misjudged.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import combinations, cycle, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.grading import maze_samples as maze
from tests.grading import slide_samples as slide

MAX_ONE, MAX_CLASS = 1.5, 60
CLASS_SIZE = 100


def timed(*arguments):
    """Run Python, and return the seconds that it takes and its output."""
    began = time.perf_counter()
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=False)
    return time.perf_counter() - began, done.stdout


def grade(game, samples):
    """Mark a folder of samples. Return the seconds, and the names of those misjudged."""
    with tempfile.TemporaryDirectory() as folder:
        for name, (text, _) in samples.items():
            Path(folder, f"{name}.py").write_text(text, encoding="utf-8")
        seconds, output = timed("-m", "puzzlequest", "grade", game, folder, "--json", "--jobs", 2)
    found = {
        Path(line["submission"]).stem: {problem["id"] for problem in line["problems"]}
        for line in map(json.loads, output.splitlines())
    }
    return seconds, [name for name, (_, ids) in samples.items() if found.get(name) != ids]


def maze_samples(faults):
    """Make every submission with so many faults, each with the problems that it has."""
    if not faults:
        return {name: (maze.sample(name), set()) for name in maze.CORRECT}
    samples = {}
    for names in combinations(maze.FAULTS, faults):
        with suppress(AssertionError):  # two edits of one line
            samples["+".join(names)] = maze.faulty(*names), {maze.FAULTS[n][0] for n in names}
    return samples


def slide_samples():
    """Make every sliding puzzle, each with the problems that it has."""
    return (
        {name: (slide.sample(name), set()) for name in slide.CORRECT}
        | {name: (slide.varied(name), set()) for name in slide.VARIATIONS}
        | {name: (slide.faulty(name), {fault[1]}) for name, fault in slide.FAULTS.items()}
    )


def speed():
    """Yield whether each target is met. Of the class, a third has no fault, and a third two."""
    start = statistics.median(timed("-c", "pass")[0] for _ in range(21))
    print(f"starting Python: {start:.3f} s")
    kinds = [cycle(maze_samples(faults).values()) for faults in range(3)]
    mixed = (next(kind) for kind in islice(cycle(kinds), CLASS_SIZE))
    one = dict(islice(maze_samples(0).items(), 1))
    for label, game, samples, repeats, target in (
        ("one correct maze submission", "maze", one, 5, MAX_ONE),
        (
            f"a class of {CLASS_SIZE}",
            "maze",
            {str(n): s for n, s in enumerate(mixed)},
            1,
            MAX_CLASS,
        ),
        ("one correct sliding puzzle", "slide", dict(islice(slide_samples().items(), 1)), 3, None),
    ):
        seconds, wrong = sorted(grade(game, samples) for _ in range(repeats))[repeats // 2]
        is_met = not wrong and (target is None or seconds <= target)
        verdict = f"target {target} s: {'met' if is_met else 'MISSED'}" if target else "no target"
        print(f"{label}: {seconds:.2f} s, {seconds / start:.0f} starts ({verdict})", *wrong)
        yield is_met


def accuracy():
    """Yield whether each game's samples get exactly the problems that were planted."""
    mazes = maze_samples(0) | maze_samples(1) | maze_samples(2)
    for game, samples in (("maze", mazes), ("slide", slide_samples())):
        _, wrong = grade(game, samples)
        print(f"{game}: {len(samples) - len(wrong)} of {len(samples)} judged rightly", *wrong)
        yield not wrong


if __name__ == "__main__":
    sys.exit(not all([*(accuracy() if sys.argv[1:] == ["samples"] else speed())]))
