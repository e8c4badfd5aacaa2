import json
import subprocess
import sys
import textwrap
from dataclasses import replace

import pytest

from puzzlequest.grading.edition import MAZE
from puzzlequest.grading.maze.assignment import MazeAssignment
from puzzlequest.grading.maze.expected.support import support_module
from puzzlequest.grading.reports.data import json_line
from puzzlequest.grading.scheme import Severity
from tests.grading.maze.truth import assert_is_true
from tests.grading.maze_samples import (
    CLASS,
    FAULTS,
    NO_SUPPORT,
    PLAIN,
    edited,
    faulty,
    sample,
)
from tests.support import MAZE1

ASSIGNMENT = MazeAssignment(seed=0, seconds=5)
STUBS = "".join(f'def {name}():\n    "To do."\n    pass\n' for name in MAZE.scheme.names[1:])
NO_GAME = replace(ASSIGNMENT, edition=replace(MAZE, scheme=MAZE.scheme.only(MAZE.scheme.names[:5])))
# Each planted fault, with others of the same program that have no bearing on it.
PLANTED = [
    "first_prompt_reworded bump_in_history b_off_by_one_after_r maze_twice empty_line_crashes "
    "lower_cased only_y_quits never_wins b_crashes_at_start",
    "directions_out_of_order debug_line silent_wall invalid_reworded not_stripped always_zubat "
    "no_docstring quits_unasked b_removes_first wall_is_entered width_is_fixed",
    "no_west no_empty_line closing_pause silent_junk p_is_a_move never_loses",
    "crash_after_p no_r returns_a_value wall_ends_game",
    "name_ignored a_loss_is_a_win r_empties_history prompts_lack_spaces plays_twice",
    "name_not_asked junk_floods wall_reworded",
    "always_true left_over_test",
    "never_drawn",
    "no_move_works axes_swapped",
    "no_loop",
    "no_help north_forgotten p_sorted answer_inverted echo_lacks_spaces never_ends",
    "west_never_ends no_q p_prints_a_list first_letter_counts",
    "first_letter_crashes b_only_once no_means_n if_for_elif "
    "maze_is_returned position_is_a_list pokemon_not_legal",
    "no_b prompts_end_lines help_lacks_a_line doduo_is_harmless",
    "r_keeps_history wall_not_looked_for move_returns_nothing",
    "help_misspelt no_p",
]
MISSING = {"no_b", "no_r", "no_p", "no_q"}


def with_helper(square):
    return sample(PLAIN).partition("def move")[0] + textwrap.dedent(f"""
        def at(maze, row, column):
            "A square."
            return {square}
        def move(maze, position, way):
            "Move."
            square = at(maze, *(target := get_position_in_direction(position, way)))
            return (position if square == WALL else target), square
        def get_legal_directions(maze, place):
            "List."
            return [d for d in "nsew" if at(maze, *get_position_in_direction(place, d)) != WALL]
    """)


@pytest.fixture
def marked(marked):
    """Hold every report of these tests against its own screens."""

    def checked(assignment, text):
        assert_is_true(result := marked(assignment, text), assignment)
        return result

    return checked


def ids(result):
    return sorted(fault.id for fault in result.faults)


def test_a_file_that_never_calls_interact_gets_full_marks(marked):
    result = marked(ASSIGNMENT, sample(CLASS) + "\nopen('maze4.txt').close()")
    assert (result.score, result.passed, result.faults) == (10, True, ())


def test_style_is_noted_and_what_is_left_open_is_not(marked):
    result = marked(ASSIGNMENT, sample(NO_SUPPORT))
    assert result.score == 10
    for words in ("exit()", "these: trail", "on import"):
        assert words in " ".join(result.notes)
    assert "Rattata" not in repr(result)


def test_every_planted_fault_is_tried():
    assert set(" ".join(PLANTED).split()) == set(FAULTS)


@pytest.mark.parametrize("names", [*map(str.split, PLANTED)], ids=lambda names: names[0])
def test_each_cause_is_reported_once_and_hides_no_other(marked, names):
    result = marked(replace(ASSIGNMENT, seed=len(names)), faulty(*names))  # it changes no mark
    found = sorted((fault.id, result.cost(fault)) for fault in result.faults)
    assert found == sorted(FAULTS[name][:2] for name in names)
    missing = {FAULTS[name].id for name in MISSING.intersection(names)}
    assert {fault.id for fault in result.faults if "taken as invalid" in fault.title} == missing
    assert not any(fault.is_missing for fault in result.faults)  # that would hide its screen
    for case in json.loads(json_line(result))["cases"]:  # what a fault blocks has not passed
        assert case["passed"] == (not case["problems"])


def test_a_screen_is_what_the_program_prints_or_says_what_stood_in(marked, save, tmp_path):
    text = edited(
        faulty("wall_reworded", "b_removes_first"), ("return position, square", "return square")
    )
    result = marked(ASSIGNMENT, text)
    assert ids(result) == ["back", "move", "wall-text"]
    save(support_module(MAZE.wording), "a1_support.py"), save(MAZE1, "maze1.txt")
    shown, hidden = result.faults[1:]
    marked_lines = [text.split("\n")[line - 1] for each in result.faults for line in each.lines]
    assert [line.split("(")[0].strip() for line in marked_lines] == ["def move", "print"]
    assert "You cannot go in" in marked_lines[1]
    assert (shown.detail, hidden.detail) == ("", "This run has the grader's move, not yours.")
    typed = "".join(f"{line}\n" for line in shown.typed)
    command = [sys.executable, result.submission]
    done = subprocess.run(command, input=typed, capture_output=True, text=True, cwd=tmp_path)
    assert done.stdout == "".join(turn.output for turn in shown.transcript)


def test_a_game_that_relies_on_one_wrong_function_is_helped_with_another(marked):
    text = edited(
        faulty("maze_is_returned", "no_help"),
        ("  print_maze(maze, pos)", "  print(print_maze(maze, pos))"),
        ("return (x, y)", "return (y, x)"),
    )
    assert ids(marked(ASSIGNMENT, text)) == ["get_position_in_direction", "help", "print_maze"]


def test_relying_on_one_wrong_function_does_not_make_the_game_pay_for_another(marked):
    text = edited(
        faulty("maze_is_returned", "no_help"),
        ("  print_maze(maze, pos)", "  print(print_maze(maze, pos) + '')"),
        ("return ways", "return ways[::-1]"),
    )
    faults = marked(ASSIGNMENT, text).faults
    assert {each.id: each.needs_person for each in faults if each.parts == ("interact",)} == {
        "help": False,
        "directions": True,
    }


def test_a_game_that_goes_wrong_with_either_function_needs_a_person(marked):
    call = "get_legal_directions(maze, history[-1])"
    text = edited(
        faulty("directions_out_of_order", "no_r"),
        ("return legal", "return ', '.join(legal)"),
        (f'", ".join({call})', call),
    )
    faults = marked(ASSIGNMENT, text).faults
    assert [each.id for each in faults if each.needs_person] == ["directions"]
    assert [each.id for each in faults if not each.needs_person] == [
        "get_legal_directions",
        "reset",
    ]


@pytest.mark.parametrize(
    "text",
    [
        with_helper("maze.split('\\n')[row][column]").replace("def at(", "def ta("),
        with_helper("maze[row * 6 + column]"),
    ],
    ids=["misspelt", "sometimes wrong"],
)
def test_one_caller_pays_for_a_helper_and_a_person_judges_the_other(marked, text):
    result = marked(NO_GAME, text)
    assert [part.passed for part in result.parts] == [True, True, True, False, None]


def test_the_game_does_not_pay_again_for_a_wrong_constant(marked):
    result = marked(ASSIGNMENT, edited(sample(PLAIN), ("import *", "import *\nWALL = '*'")))
    assert [part.passed for part in result.parts].count(False) == 1
    assert result.parts[-1].passed is None


def test_two_commands_that_crash_on_one_line_need_a_person(marked):
    result = marked(ASSIGNMENT, faulty("b_crashes_at_start", "r_empties_history"))
    assert [(fault.id, fault.needs_person) for fault in result.faults] == [
        ("back", False),
        ("reset", True),
    ]


def test_a_helper_that_drops_every_prompt_is_one_fault(marked):
    result = marked(ASSIGNMENT, edited(sample(NO_SUPPORT), ("print(text, end='')", "pass")))
    assert (ids(result), result.score) == (["prompt-missing"], 9.5)


def test_a_prompt_that_is_printed_inside_input_is_one_fault(marked):
    text = edited(sample(PLAIN), ('input("Command: ")', 'input(print("Command: "))'))
    faults = marked(ASSIGNMENT, text).faults
    assert [fault.difference for fault in faults] == [("Command: ", "Command: \nNone")]


def test_a_function_that_prints_its_answer_is_told_so(marked):
    text = "def get_position_in_direction(position, direction):\n    print(position)"
    title = marked(NO_GAME, text).faults[0].title
    assert title == "get_position_in_direction prints, but returns nothing"


def test_a_game_that_notices_neither_a_wall_nor_the_goal_needs_a_person(marked):
    text = edited(sample(CLASS), ("_, square = move(", "_, unread = move("))
    faults = marked(ASSIGNMENT, text).faults
    assert [(fault.id, fault.needs_person) for fault in faults] == [("wall", False), ("win", True)]


def test_a_game_with_neither_written_yet_pays_for_both(marked):
    result = marked(ASSIGNMENT, edited(faulty("silent_wall"), ("square in GOOD_POKEMON", "False")))
    assert (ids(result), result.score) == (["wall", "win"], 8)


def test_a_game_that_can_be_won_but_shows_no_move_needs_a_person(marked):
    text = edited(sample(PLAIN), ("print_maze(maze, history[-1])", "print_maze(maze, history[0])"))
    assert marked(ASSIGNMENT, text).parts[-1].passed is None


def test_a_left_over_test_does_not_pay_for_the_function_that_it_calls(marked):
    text = edited(
        sample(PLAIN),
        ("down, right =", "down, ="),
        ("if __name__", "get_position_in_direction((1, 1), 's')\nif __name__"),
    )
    assert ids(marked(ASSIGNMENT, text)) == ["get_position_in_direction"]


def test_a_docstring_has_two_different_letters(marked):
    docstrings = ("x", "xxx", "...", "TODO", "Go", "移动")
    text = "".join(
        f'def f{at}():\n    """{each}"""\n    return 1\n' for at, each in enumerate(docstrings)
    )
    assert marked(ASSIGNMENT, text).faults[-1].lines == (1, 4, 7, 10)


def test_a_support_module_that_is_not_imported_is_one_fault(marked):
    text = edited(sample(PLAIN), ("from a1_support import *", "import a1_support"))
    result = marked(ASSIGNMENT, text)
    assert (len(result.faults), result.score) == (1, 1)


def test_a_game_outside_interact_is_marked_and_many_rewordings_are_one_fault(marked):
    words = ("Maze File", "Command", "can't", "cannot go b", "Possible", "Invalid", "sure")
    text = edited(sample(PLAIN), *((each, each.upper()) for each in words))
    functions, _, game = text.partition('def interact():\n    """Play the game."""\n')
    result = marked(ASSIGNMENT, functions + textwrap.dedent(game.partition("if __name__")[0]))
    assert (ids(result), result.score) == (["interact", "wording"], 8)


@pytest.mark.parametrize("text", ["from a1_support import *\n# To do\ninteract()", STUBS])
def test_an_untouched_starter_gets_nothing(marked, text):
    result = marked(ASSIGNMENT, text)
    assert (result.score, result.passed) == (0, False)
    assert [fault.is_missing for fault in result.faults] == [True]


def test_what_is_not_written_is_missing_and_costs_only_its_part(marked):
    begun = sample(PLAIN).partition("def move")[0].replace("def print_maze", "def printMaze")
    result = marked(ASSIGNMENT, begun + "def interact():\n    raise NotImplementedError")
    assert [part.score for part in result.parts] == [1, 1, 0, 0, 0, 0]
    assert all(fault.is_missing for fault in result.faults)
    assert "printMaze" in result.faults[0].detail
    assert ["placeholder" in fault.detail for fault in result.faults] == [False] * 3 + [True]


def test_a_module_that_is_not_installed_needs_a_person(marked):
    result = marked(ASSIGNMENT, "import no_such_module\n" + sample(PLAIN))
    assert [fault.severity for fault in result.faults] == [Severity.UNSETTLED]


def test_a_file_that_hangs_earns_nothing(marked):
    result = marked(MazeAssignment(0, seconds=0.1), "while True: pass")
    assert result.score == 0
    assert ["hangs" in fault.title for fault in result.faults] == [True]


def test_lenient_forgives_whitespace_but_not_words_or_a_misplaced_player(marked):
    text = faulty("prompts_lack_spaces", "no_empty_line", "bump_in_history", "wall_reworded")
    text = edited(text, ("print(LOSE_TEXT", "return (LOSE_TEXT"))  # one fault, and not also a value
    lenient = replace(ASSIGNMENT, edition=replace(MAZE, is_lenient=True))
    assert ids(marked(lenient, text)) == ["lose", "not-a-move", "wall-text"]


def test_two_causes_with_one_symptom_have_different_titles(marked):
    result = marked(ASSIGNMENT, faulty("b_off_by_one_after_r", "bump_in_history"))
    beginnings = {fault.title.partition(",")[0] for fault in result.faults}
    assert beginnings == {"After r", "After a turn with no move"}
