import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlequest.core.dice import Dice
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.shuffle import shuffled
from puzzlequest.formats.board.text import format_board, parse_board
from puzzlequest.interaction.slide_game import run_slide
from puzzlequest.solvers.slide import quick_solution
from puzzlequest.solvers.slide.hints import Guide
from tests.support import Script, run

TWO_AWAY = "1 2 3/4 5 6/0 7 8"
KEY_OF = str.maketrans("LRUD", "jkrf")

TRANSCRIPT = """\
Welcome to the sliding puzzle! Slide the tiles into order, with the gap last.
"Left" slides in the tile to the left of the gap: 1 _ 2 becomes _ 1 2.

Enter four letters for left, right, up and down (such as j k r f) > \
Your keys: left-j, right-k, up-r, down-f
In place of a move, you can type help, hint, coach, undo, keys or quit.

1 2 3
4 5 6
  7 8

Enter your move (right-k, up-r) > Hint: slide tile 7 (right-k).
Enter your move (right-k, up-r) > \n\
1 2 3
4 5 6
7   8

Enter your move (left-j, right-k, up-r) > \n\
1 2 3
4 5 6
7 8  \n\

Congratulations! You solved the puzzle in 2 moves.
Enter 8 or 15 for another game, or q to quit > Thanks for playing!
"""


def played(lines, board=TWO_AWAY, keys="jkrf", **options):
    script = Script(lines)
    first = board and parse_board(board)
    run_slide(script, Guide().hint, seed=5, keys=keys, first=first, **options)
    return script.output


def test_a_whole_game_through_a_real_process():
    done = run("slide", "--board", TWO_AWAY, "--seed", 5, stdin="jkrf\nhint\nk\n K \nq\n")
    assert (done.stdout, done.stderr, done.returncode) == (TRANSCRIPT, "", 0)


@pytest.mark.parametrize("answer", ["jkrf", " J k  RF ", "j, k, r, f", "j\tk\u00a0rf"])
def test_ways_to_give_the_letters(answer):
    assert "Your keys: left-j, right-k, up-r, down-f\n" in played([answer], keys=None)


def test_any_four_letters_are_keys():
    output = played(["quit", "u", "u", "quit"], keys=None)
    assert "left-q, right-u, up-i, down-t" in output
    assert "in 2 moves." in output


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("", "that is too few letters: four are needed, not 0"),
        ("j k r", "that is too few letters: four are needed, not 3"),
        ("jkrfx", "that is too many letters: four are needed, not 5"),
        ("jkrK", "'k' is repeated: the four letters must differ"),
        ("jk1f", "'1' is not a letter from a to z"),
        ("jkré", "'é' is not a letter from a to z"),
        ("j\u212arf", "'\u212a' is not a letter from a to z"),
    ],
)
def test_each_fault_in_the_letters_has_its_message(answer, message):
    output = played([answer, "abcd"], keys=None)
    assert f"> Sorry, {message}.\nEnter four letters" in output
    assert "left-a" in output


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("x", "'x' is not one of your keys (left-j, right-k, up-r, down-f)"),
        (
            "Q",
            "'Q' is not one of your keys (left-j, right-k, up-r, down-f). To leave\n"
            "the game, type quit",
        ),
        ("\u212a", "'\u212a' is not one of your keys (left-j, right-k, up-r, down-f)"),
        ("j", "left is not possible now: the gap is at the edge"),
        ("kk", "'kk' is more than one letter: give one move at a time"),
        ("k k", "'k k' is more than one letter: give one move at a time"),
        ("x" * 41, f"'{'x' * 40}...' is more than one letter:\ngive one move at a time"),
        ("left", "a move is one letter: for left, type j"),
        ("Right-K", "a move is one letter: for right, type k"),
        ("  ", "nothing was typed: give one letter, or help"),
        ("undo", "there is no move to undo"),
    ],
)
def test_each_bad_move_has_its_message_and_is_not_counted(answer, message):
    output = played([answer, "k", "k"])
    assert f"> Sorry, {message}.\nEnter your move (right-k, up-r) > " in output
    assert "in 2 moves.\n" in output


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("1 5", "'1 5' has a space in it: did you mean 15?\n"),
        ("", "nothing was typed: give 8 or 15, or q to quit.\n"),
        ("4", "a size counts tiles, so 4 will not do: for 3x3 give 8, for 4x4 give 15,"),
    ],
)
def test_a_bad_size_is_asked_for_again(answer, message):
    output = played([answer, " 3X2 "], board=None)
    assert f"> Sorry, {message}" in output
    assert f"\n{format_board(shuffled(Size(3, 2), Dice(5)))}\n" in output


@pytest.mark.parametrize("gap", range(9))
def test_the_prompt_lists_just_the_possible_moves(gap):
    board = parse_board("8 6 7/2 5 4/3 1 0").apply("U" * (2 - gap // 3) + "L" * (2 - gap % 3))
    moves = {"left-j": gap % 3 > 0, "right-k": gap % 3 < 2, "up-r": gap > 2, "down-f": gap < 6}
    listed = ", ".join(move for move, possible in moves.items() if possible)
    assert played([], str(board)).endswith(f"Enter your move ({listed}) > ")


def test_the_tile_convention_turns_every_direction_round():
    output = played(["HINT", "j", "j"], convention="tile")
    assert "1 _ 2 becomes 1 2 _." in output
    assert "(left-j, down-f) > Hint: slide tile 7 (left-j)." in output
    assert "in 2 moves." in output


def test_undo_takes_a_move_off_the_count():
    assert "in 2 moves (2 undone).\n" in played(["r", "k", "undo", "UNDO", "k", "k"])


@pytest.mark.parametrize("word", ["?", "Help"])
def test_help_repeats_the_rules_and_the_keys(word):
    output = played([word])
    assert output.split("(right-k, up-r) > ")[1].splitlines() == [
        "Slide the tiles into order, with the gap last.",
        TRANSCRIPT.splitlines()[1],
        "Your keys: left-j, right-k, up-r, down-f",
        TRANSCRIPT.splitlines()[4],
        "Enter your move ",
    ]


def test_quit_ends_the_program_in_the_middle_of_a_game():
    assert played(["quit", "k"]).endswith("(right-k, up-r) > Thanks for playing!\n")


@pytest.mark.parametrize("word", ["q", "quit", "QUIT"])
def test_quitting_in_place_of_a_size(word):
    assert played([word], board=None).endswith("choose the puzzle > Thanks for playing!\n")


@pytest.mark.parametrize("word", ["y", "Yes"])
def test_yes_after_a_win_deals_the_same_size_again(word):
    output = played(["k", word], board="1 2 3/4 0 5")
    assert f"\n{format_board(shuffled(Size(3, 2), Dice(5)))}\n" in output
    assert "in 1 move." in output


def test_no_after_a_win_quits():
    assert played(["k", "k", "n"]).endswith("q to quit > Thanks for playing!\n")


def test_wasd_is_taken_as_typed_and_keys_chooses_again_without_losing_the_game():
    output = played(["WASD", "a", "keys", "adws", "d", "8"], keys=None)
    before, after = output.split("Your keys: left-a, right-d, up-w, down-s\n")
    assert "Your keys: left-w, right-a, up-s, down-d\n" in before
    assert "type keys and then adws" in before
    assert "adws" not in after
    assert "in 2 moves." in after
    assert "-a" in after.splitlines()[-1] or "-d" in after.splitlines()[-1]


def test_the_words_are_offered_only_at_a_prompt_that_takes_them():
    assert "help" not in played(["jkrf"], board=None, keys=None)
    assert played(["jkrf", "8"], board=None, keys=None).count("help") == 1


def test_the_seed_is_shown_once_and_only_when_a_board_is_dealt():
    assert "Seed" not in played(["k", "k", "q"])
    solution = quick_solution(shuffled(Size(2, 2), Dice(5))).translate(KEY_OF)
    output = played(["k", "k", "2x2", *solution, "8"])
    assert output.count("Congratulations") == 2
    assert output.count("Seed") == output.count("q to quit > Seed: 5\n\n") == 1


@pytest.mark.parametrize("convention", ["gap", "tile"])
def test_typing_what_the_coach_says_wins(convention):
    script = Script([])

    def lines():
        while "Congratulations" not in script.output:
            yield "coach"
            yield from script.output.rpartition("one at a time: ")[2].partition(")")[0].split()

    script.lines = lines()
    run_slide(script, Guide().hint, seed=5, keys="jkrf", first=Size(4, 4), convention=convention)
    assert "Coach: Finish the top row, from left to right.\n" in script.output
    assert "Tile 1 goes to row 1, column 1." in script.output
    assert "Sorry" not in script.output


def test_one_seed_deals_every_game_and_each_has_its_own_count():
    dice = Dice(5)
    solutions = [quick_solution(shuffled(Size(side, side), dice)) for side in (3, 4)]
    first, second = (solution.translate(KEY_OF) for solution in solutions)
    output = played(["8", *first, "15", *second, " Q "], board=None)
    counts = [part.split()[0] for part in output.split("solved the puzzle in ")[1:]]
    assert counts == [str(len(solution)) for solution in solutions]
    assert output.endswith("Thanks for playing!\n")


@given(
    st.lists(st.text(max_size=5) | st.sampled_from(["jkrf", "8", "j", "r", "undo"]), max_size=12)
)
def test_no_typed_text_crashes_the_game_or_reaches_the_terminal_raw(lines):
    assert played(lines, board=None, keys=None).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["--board", "2 1/3 0"], "unsolvable"),
        (["--board", "1 2/3 0"], "already solved"),
        (["--board", "1 1/3 0"], "tile 1 is repeated"),
        (["--board", "1 0/3 2", "--size", "8"], "--board or --size, not both"),
        (["--size", "3"], "for 3x3 give 8"),
        (["--keys", "jjrf"], "'j' is repeated"),
        (["--seed", "-1"], "a seed is a whole number"),
    ],
)
def test_bad_options_are_refused_with_the_reason(args, reason):
    done = run("slide", *args)
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr


def test_a_chosen_seed_is_shown_and_repeats_the_game():
    args, env = ("slide", "--size", 15, "--keys", "adws"), {"PUZZLEQUEST_MOVES": "tile"}
    first = run(*args, env=env).stdout
    seed = first.split("Seed: ")[1].split()[0]
    assert run(*args, "--seed", seed, "--moves", "tile").stdout == first
