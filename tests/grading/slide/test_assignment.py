"""Each marking plays hundreds of games, so most programs here have several faults."""

from dataclasses import replace
from itertools import chain
from types import SimpleNamespace

import pytest

from puzzlequest.grading.edition import SLIDE
from puzzlequest.grading.faults import Findings
from puzzlequest.grading.runner.process import open_program
from puzzlequest.grading.slide.assignment import SlideAssignment
from puzzlequest.grading.slide.checks.judge import judge
from puzzlequest.grading.slide.probe import after_win, moves, observe
from puzzlequest.grading.slide.rules import rules
from tests.grading.maze_samples import edited, sample
from tests.grading.slide import truth
from tests.grading.slide_samples import FAULTS, MISLEADING, VARIATIONS, faulty

BOTH = SlideAssignment(seed=0, seconds=5)
EIGHT = replace(BOTH, edition=replace(SLIDE, sizes=(8,)))
PLAIN = sample("slide_plain")
HALF_FINISHED = edited(PLAIN, ("    count = 0\n", "    show(tiles, n)\n    exit()\n"))

# The samples, in groups that are each made into one program.
HARMLESS = (
    "commas goal_shown_too pause_after_errors count_after_a_pause directions_in_french",
    "keys_checked_after_all_four quit_word_after_chatter pause_before_play menu_takes_words",
    "notes_beside_the_board default_keys asks_to_go_on quitting_confirmed keys_with_no_prompts",
)
ON_ONE_SIZE = (
    "fixed_keys_in_prompt letters_only no_means_yes count_off_by_one",
    "rare_keys_crash shallow_shuffle no_quit_after_second_game blocked_move_counted z_refused",
    "junk_resumes_game last_key_unchecked refused_keys_kept mixed_directions count_not_shown",
    "size_asked_by_a_new_call too_many_taken tabs gap_convention late_introduction "
    "keys_confirmed size_asked_in_other_words_later counter_and_a_record asks_for_a_number",
    "junk_ends_the_game digits_taken bad_keys_end ragged menu_takes_side one_move_does_nothing",
    "retry_is_lost only_neighbours_compared zero_padded size_prompt_without_words few_boards "
    "keys_in_another_order later_moves_differ one_move_crashes",
    "keys_ignored not_reshuffled blocked_move_wraps counter_right_and_win_wrong",
    "keys_checked_once q_always_quits size_checked_once again_ignored prompt_lists_all "
    "one_prompt_for_every_question two_pauses_alike",
    "case_of_keys_matters too_few_taken junk_crashes same_board no_second_game count_doubled "
    "one_move_refused",
    "case_matters_on_a_retry keys_asked_again comma_and_space pause_at_the_end recursion_per_move "
    "win_unsaid",
    "fixed_keys hangs_on_empty_move quitting_crashes",
)
ON_BOTH_SIZES = (
    "move_left_out fifteen_never_won repeats_taken size_by_yes_or_no",
    "last_row_unchecked no_way_to_quit one_move_ends_it",
    "first_size_kept some_deals_crash",
    "count_of_fifteen_not_reset fifteen_takes_first_letter",
)
MISLEADING_GROUPS = (
    "prompt_speaks_of_the_game refused_letters_stay_taken stray_line_on_a_solved_board",
    "word_taken_after_the_deal first_question_goes_on fifteen_never_solvable",
    "request_speaks_of_sliding other_board_played",
    "title_above_the_prompt",
    "title_and_the_board_again",
)
ONE_FOR_EACH_POINT = (
    "no_introduction case_matters rarely_unsolvable prompt_wrong_on_two_squares "
    "board_sometimes_hidden count_not_reset menu_crashes junk_is_silent"
)


@pytest.fixture(autouse=True)
def fewer_games(monkeypatch):
    monkeypatch.setattr(observe, "DEALS", 12)
    monkeypatch.setattr(after_win, "LATER_GAMES", 1)
    monkeypatch.setattr(moves, "LONG_GAME", 4)


@pytest.fixture
def marked_truly(marked):
    """Mark a program, and check its report against the screens of its runs."""

    def mark(assignment, text):
        runs = []

        class Watched(SlideAssignment):
            def check(self, submission, source, refusals):
                with open_program(source, {}, self.seconds) as program:

                    def start(*arguments):
                        runs.append(program.start(*arguments))
                        return runs[-1]

                    watched = SimpleNamespace(source=source, start=start)
                    return Findings(judge(observe.observe(watched, self.edition, self.seed)))

        result = marked(Watched(**vars(assignment)), text)
        for fault in result.faults:
            truth.assert_screens_bear_out(fault)
            stated = chain(*rules(assignment.edition).values())
            assert fault.needs_person or fault.rule in stated
        truth.assert_passes_were_exercised(result, runs, assignment.edition.sizes)
        return result

    return mark


def charges(result):
    return {(part, f.id.partition("-line-")[0]) for f in result.faults for part in f.parts}


def planted(names):
    return {FAULTS[name][:2] for name in names.split()}


def scores(result):
    return [None if part.passed is None else part.score for part in result.parts]


def varied(text, names):
    return edited(text, *(edit for name in names.split() for edit in VARIATIONS[name]))


@pytest.mark.parametrize(
    ("name", "assignment"), [("slide_letter_by_letter", EIGHT), ("slide_nested_list", BOTH)]
)
def test_a_correct_game_gets_full_marks(marked_truly, name, assignment):
    result = marked_truly(assignment, sample(name))
    assert (result.score, result.passed, result.faults) == (8, True, ())


@pytest.mark.parametrize("names", HARMLESS)
def test_other_ways_to_write_the_game_cost_nothing(marked_truly, names):
    assert marked_truly(EIGHT, varied(PLAIN, names)).faults == ()


def test_each_fault_costs_its_own_point_by_its_severity_and_hides_no_other(
    marked_truly, monkeypatch
):
    monkeypatch.setattr(observe, "DEALS", 40)
    result = marked_truly(BOTH, faulty(*ONE_FOR_EACH_POINT.split()))
    assert charges(result) == planted(ONE_FOR_EACH_POINT)
    assert scores(result) == [0, 0.8, 0, 0.5, 0.5, 1, 0.5, 0]
    faults = {fault.id: fault for fault in result.faults}
    assert faults["prompt"].typed == ["j k v b", "2"]
    assert "plus the rows below the gap, is odd or even" in faults["unsolvable"].detail


@pytest.mark.parametrize("names", [*ON_ONE_SIZE, *ON_BOTH_SIZES])
def test_planted_faults_are_found_and_charged_once(marked_truly, monkeypatch, names):
    if "recursion" in names:
        monkeypatch.setattr(moves, "LONG_GAME", 1000)
    faults = " ".join(name for name in names.split() if name in FAULTS)
    variations = " ".join(name for name in names.split() if name in VARIATIONS)
    assignment = BOTH if names in ON_BOTH_SIZES else EIGHT
    assignment = replace(assignment, seconds=0.3 if "hangs" in names else 5)
    result = marked_truly(assignment, varied(faulty(*faults.split()), variations))
    assert charges(result) == planted(faults)
    assert all(len(fault.parts) == 1 for fault in result.faults)


def test_every_sample_is_marked_here():
    groups = (*HARMLESS, *ON_ONE_SIZE, *ON_BOTH_SIZES, *MISLEADING_GROUPS, ONE_FOR_EACH_POINT)
    on_their_own = {"no_menu", "last_board_left_out"}
    assert {*" ".join(groups).split(), *on_their_own} == {*FAULTS, *VARIATIONS, *MISLEADING}


@pytest.mark.parametrize("names", MISLEADING_GROUPS)
def test_a_report_says_only_what_the_screens_show(marked_truly, names):
    expected, text = dict.fromkeys(SLIDE.scheme.names, 1), sample("slide_control")
    for marks, edits in map(MISLEADING.get, names.split()):
        expected, text = expected | marks, edited(text, *edits)
    assignment = EIGHT if expected["shuffle"] == 1 else BOTH
    assert scores(marked_truly(assignment, text)) == list(expected.values())


def test_a_seed_varies_the_deals(marked):
    text = edited(
        HALF_FINISHED,
        ("if solvable(tiles, n):", "if not solvable(tiles, n):"),
        ("keys = ask_keys()", "play(None, 3)"),
    )
    one, other, again = (marked(replace(EIGHT, seed=seed), text) for seed in (0, 1, 0))
    assert scores(one) == scores(other)
    assert one.faults[0].detail == again.faults[0].detail != other.faults[0].detail


def test_an_edition_says_which_sizes_are_wanted(marked_truly):
    text = varied(faulty("no_menu"), "last_board_left_out")
    assert charges(marked_truly(BOTH, text)) == planted("no_menu")
    assert marked_truly(EIGHT, text).passed


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        pytest.param(
            [
                ('move > ").lower().split()', 'move (a;d;w;s) > ").lower().split(";")'),
                ("1 for the 8-puzzle or 2 for the 15-puzzle", "'small board' or 'large board'"),
                ('("1", "2")', '("small board", "large board")'),
                ("int(choice) + 2", "3 + ('large' in choice)"),
                ('letters.")', 'letters.")\n            while input("Go on? y/n ") != "y": pass'),
            ],
            [1] * 8,
            id="answers are taken from the prompts, and a question after bad input is no fault",
        ),
        pytest.param(
            [
                ("random.shuffle(tiles)", "tiles = [1, 2, 3, 4, 5, 6, 0, 7, 8]; random.random()"),
                ("deal(n)\n", "deal(n)\n    if random.random() < 0.5: tiles[6:8] = 7, 0\n"),
                ("play(keys, n):\n", "play(keys, n):\n    is_hard = input('Hard? y/n ') == 'y'\n"),
                ("    count = 0\n", "    count = 0\n    if is_hard: tiles.reverse()\n"),
                ('print("Congrat', 'input("Solved! Show the count? (y/n) "); print("Congrat'),
                ('print("A letter is repeated.")', "return [input(name) for name in NAMES]"),
            ],
            [1, None, None, 1, 1, 1, None, 1],
            id="what a further question may explain is left to a person",
        ),
        pytest.param(
            [
                ("while tiles != list(range(1, n * n)) + [0]", "while True"),
                ("= ask_keys()", "= ask_keys()\n    while input('Start, 1? ') != '1': print('No')"),
                *FAULTS["too_few_taken"][2],
                *FAULTS["few_boards"][2],
            ],
            [1, 0, 0.5, 1, 1, 0, None, 1],
            id="taken keys that crash, a missed win and a weak shuffle with no levels are certain",
        ),
        pytest.param(
            [
                ("while tiles != list(range(1, n * n)) + [0]", "while True"),
                (
                    "        if key not in",
                    "        if tiles == [*range(1, 9), 0]: break\n        if key not in",
                ),
                ('letters.")\n            continue', 'letters.")\n            input("Again: ")'),
            ],
            [1, 1, 1, 1, 1, 0, 1, 0],
            id="a late win still shows the count, and a capital is not blamed for a later crash",
        ),
    ],
)
def test_no_good_part_is_failed(marked_truly, edits, expected):
    assert scores(marked_truly(EIGHT, edited(PLAIN, *edits))) == expected


def test_a_board_with_a_lost_tile_is_corrupt_and_is_still_played(marked_truly):
    lose = "    show(tiles, n)\n    tiles[tiles.index(1)] = ''\n    while"
    result = marked_truly(EIGHT, edited(PLAIN, ("    show(tiles, n)\n    while", lose)))
    assert scores(result) == [1, 1, 0, 1, 1, None, None, 1]
    assert "no tile 1" in result.faults[0].detail


def test_a_tile_that_is_lost_as_it_slides_is_not_blamed_on_the_deal(marked_truly):
    result = marked_truly(EIGHT, edited(PLAIN, ("        tiles[gap], ", "        _, ")))
    assert scores(result)[2:5] == [1, 1, 0]


def test_a_game_that_cannot_be_followed_needs_a_person(marked_truly):
    text = edited(PLAIN, ('(tile or "")', "chr(64 + tile)"))
    # It crashes on the first answer that is tried, and takes another: that is no ground for 0.
    result = marked_truly(BOTH, edited(text, (".split()", ".split(','); keys[1]")))
    assert scores(result) == [1] + [None] * 7
    assert "Enter your move" in result.faults[0].transcript[-1].output


def test_a_size_that_cannot_be_read_leaves_its_win_and_count_to_a_person(marked_truly):
    text = edited(PLAIN, ("for row in range(n):", "for row in range(3):"))
    assert scores(marked_truly(BOTH, text)) == [1, 1, None, 1, 1, None, None, 1]


def test_a_refused_key_is_not_taken_for_a_missing_board(marked_truly):
    result = marked_truly(EIGHT, edited(PLAIN, ("key.strip().lower()", "key * 2")))
    assert all(fault.needs_person for fault in result.faults)
    assert result.passed is None


@pytest.mark.parametrize(
    ("text", "score", "is_missing"),
    [
        ("def main():\n    pass\n\nmain()", 0, True),
        ("print('Welcome to the puzzle')\n1 / 0", 1, False),
        (HALF_FINISHED, 3, True),
    ],
    ids=["starter", "crashes at once", "half finished"],
)
def test_what_a_program_never_reaches_is_one_fault(marked_truly, text, score, is_missing):
    result = marked_truly(EIGHT, text)
    assert (result.score, [fault.is_missing for fault in result.faults]) == (score, [is_missing])
