"""The sliding puzzle assignment: ``probe`` plays a program, then ``checks`` judges what it saw."""

from dataclasses import dataclass

from puzzlequest.grading.edition import SLIDE, Edition
from puzzlequest.grading.faults import Findings, Refusal
from puzzlequest.grading.runner.process import open_program
from puzzlequest.grading.slide.checks.judge import judge
from puzzlequest.grading.slide.probe.observe import observe
from puzzlequest.grading.source import Source
from puzzlequest.grading.submissions import Submission


@dataclass(frozen=True)
class SlideAssignment:
    """The sliding puzzle assignment, with the teacher's settings."""

    seed: int
    """Decides the random numbers that programs get, and so their deals."""
    seconds: float
    edition: Edition = SLIDE

    is_advisory = True

    def check(self, submission: Submission, source: Source, refusals: list[Refusal]) -> Findings:
        with open_program(source, {}, self.seconds, refusals=refusals) as program:
            seen = observe(program, self.edition, self.seed)
        return Findings(judge(seen))
