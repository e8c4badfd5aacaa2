from datetime import datetime

import pytest

from puzzlequest.core.errors import PuzzleError
from puzzlequest.grading.edition import MAZE, SLIDE, read_edition

WHOLE = """\
game = "maze"
title = "Évaluation 1"
due = 2030-03-01
[marks]
interact = 8.0
docstrings = 0
[penalties]
exit = 0.5
late = "10%"
[rounding]
step = 0.5
direction = "up"
[gradescope]
feedback = "marks"
interact = "hidden"
[messages]
help = '''
One
Two
'''
[characters]
wall = "X"
goal = "E"
[pokemon]
E = "Eevee"
G = "Geodude"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_notepad_saves_it(save, encoding):
    edition = read_edition(str(save(WHOLE.replace("\n", "\r\n").encode(encoding))), MAZE)
    scheme, wording = edition.scheme, edition.wording
    assert (edition.title, edition.due.date()) == ("Évaluation 1", datetime(2030, 3, 1).date())
    assert (scheme.names, scheme.max_score) == (MAZE.scheme.names[1:], 13)
    assert scheme.penalties == {"exit": 0.5, "late": pytest.approx(scheme.max_score / 10)}
    assert (scheme.step, scheme.rounding) == (0.5, "up")
    assert (edition.feedback, edition.part_visibility) == ("marks", {"interact": "hidden"})
    assert wording.messages["help"] == "One\nTwo"
    assert wording.pokemon == {"E": "Eevee", "G": "Geodude"}
    assert wording.translated("# PZD") == "X EGG"


def test_what_is_not_set_is_as_specified(save):
    assert read_edition(str(save("# nothing")), MAZE) == MAZE
    assert read_edition(str(save("sizes = [8]")), SLIDE).sizes == (8,)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[mark]", "'mark'. Did you mean marks?"),
        ("[marks]\ninterakt = 1", "'marks.interakt'. Did you mean interact?"),
        ("[penalties]\nzzz = 1", "'penalties.zzz'. The keys here are: late,"),
        ("[marks]\nlenient = true", "above the first"),
        ("sizes = [8]", "unknown key 'sizes'"),
        ('game = "slide"', "its game is slide"),
        ("marks = 3", "must be a [table]"),
        ("[marks]\nmove = -1", "'marks.move' must be a number"),
        ("[marks]\nmove = nan", "must be a number"),
        ("[marks]\nmove = true", "must be a number"),
        ("[marks]\n" + "".join(f"{name} = 0\n" for name in MAZE.scheme.names), "no part"),
        ("[penalties]\nlate = 10%", "not TOML"),
        ('[penalties]\nlate = "ten"', "'penalties.late' must be marks"),
        ("[rounding]\nstep = 0", "'rounding.step'"),
        ('[gradescope]\nvisibility = "later"', "one of: visible,"),
        ('due = "March"', "without quotes"),
        ('[messages]\nwall = "No {}"', "nothing fills"),
        ('[messages]\ndirections = "Ways"', "needs {}"),
        ('[characters]\nwall = "A"', "two kinds of square"),
        ('[characters]\nwall = "##"', "one character"),
        ("title = 1", "'title' must be text in quotes"),
        ("[gradescope]\nvisibility = []", "one of: visible,"),
        ("[manual]\nstyle = {a = 1}", "'manual.style' must be a number"),
        ("[manual]\n'Code style' = 1", "one word in lower case"),
        ("[manual]\nmove = 1", "'manual.move' is a name that is taken"),
        ("[manual]\ncomments = 1", "as code_comments"),
    ],
    ids=range(26),
)
def test_a_mistake_is_refused_by_name(save, text, reason):
    with pytest.raises(PuzzleError, match=r"edition\.toml: ") as error:
        read_edition(str(save(text, "edition.toml")), MAZE)
    assert reason in str(error.value)


@pytest.mark.parametrize("sizes", ["[]", "[3]", "8", '["8"]'])
def test_sizes_are_those_of_the_specification(save, sizes):
    with pytest.raises(PuzzleError, match="'sizes' must be"):
        read_edition(str(save(f"sizes = {sizes}")), SLIDE)
