"""Sliding puzzle submissions: correct ones in different styles, and edits of the plain one."""

from tests.grading.maze_samples import edited, sample

CORRECT = ("slide_plain", "slide_letter_by_letter", "slide_nested_list")

_ROW = """print("".join("%3s" % (tile or "") for tile in tiles[row * n:row * n + n]))"""
_CELLS = "tiles[row * n:row * n + n]"
_BLOCKED = 'print("No tile can slide that way.")'
_JUNK = 'print("That is not one of your letters.")'
_REPEATED = 'print("A letter is repeated.")'
_WON = '    print("Congratulations! You solved the puzzle in %d moves!" % count)'
_AGAIN = 'if input("Enter n for a new game or q to end > ").strip().lower() != "n":'
_COUNTER = ("count += 1\n", "count += 1; print('Moves so far:', count)\n")
_PLAY = "play(keys, ask_size())"
_SLIDE = "        tiles[gap], "
_GO_ON = "            break\n"

# Edits that leave the program correct.
VARIATIONS = {
    "tabs": [(_ROW, f"""print(*(tile or " " for tile in {_CELLS}), sep="\\t")""")],
    "ragged": [(_ROW, f"""print(*(tile or " " for tile in {_CELLS}), end="\\n\\n")""")],
    "zero_padded": [(_ROW, f"""print(*("%02d" % t if t else "__" for t in {_CELLS}))""")],
    "gap_convention": [
        ("[(0, 1), (0, -1), (1, 0), (-1, 0)]", "[(0, -1), (0, 1), (-1, 0), (1, 0)]")
    ],
    "commas": [(".lower().split()", ".lower().replace(' ', '').split(',')")],
    "comma_and_space": [(".lower().split()", ".lower().strip().split(', ')")],
    "menu_takes_words": [
        ("1 for the 8-puzzle or 2 for", "easy for the 8-puzzle or hard for"),
        ('in ("1", "2")', 'in ("easy", "hard")'),
        ("int(choice) + 2", "3 + (choice == 'hard')"),
    ],
    "menu_takes_side": [('in ("1", "2")', 'in ("3", "4")'), ("int(choice) + 2", "int(choice)")],
    "keys_asked_again": [("    keys = ask_keys()\n", ""), (_PLAY, "play(ask_keys(), ask_size())")],
    "pause_at_the_end": [
        ("            break\n", "            input('Bye. Hit any key')\n            break\n")
    ],
    "pause_before_play": [("= ask_keys()", "= ask_keys(); input('Ready? ')")],
    "keys_checked_after_all_four": [
        ('input("Enter the four', '[input(name + ": ").lower() for name in NAMES] or ("')
    ],
    "pause_after_errors": [
        (each, each + "; input('Press Enter to try again')") for each in (_BLOCKED, _JUNK)
    ],
    "count_after_a_pause": [
        (_WON, "    input('You win! Hit Enter for your score'); print(count, 'moves')")
    ],
    "quit_word_after_chatter": [
        (_WON, _WON + "; print('Oh my, I bet no one in the lab is as good at it as you are.')"),
        (_AGAIN, 'if input("Type more to play, or finish to leave: ") == "finish":'),
    ],
    "size_asked_in_other_words_later": [
        (
            "    while True:\n        " + _PLAY,
            "    n = ask_size()\n    while True:\n        play(keys, n)",
        ),
        (
            "            break\n",
            "            break\n        n ^= 7 * (input('Other size? y/n ') == 'y')\n",
        ),
    ],
    "directions_in_french": [
        ('["left", "right", "up", "down"]', '["gauche", "droite", "haut", "bas"]')
    ],
    "last_board_left_out": [
        (
            "1\n        show(tiles, n)",
            "1\n        if sorted(tiles[:-1]) != tiles[:-1] or tiles[-1]: show(tiles, n)",
        )
    ],
    "counter_and_a_record": [_COUNTER, (_WON, "    print('You win! The record is 31 moves.')")],
    "keys_confirmed": [
        (
            "else:\n            return keys",
            "elif input('Keep these keys? (yes/no) ') == 'yes':\n            return keys",
        )
    ],
    "asks_for_a_number": [
        (
            "    tiles = deal(n)\n",
            "    while not input('How many shuffles? ').strip().isdigit(): print('A number!')\n"
            "    tiles = deal(n)\n",
        )
    ],
    "notes_beside_the_board": [
        (_ROW, _ROW.replace("print(", 'print("row", row, ":", ')[:-1] + ', "  keep going")')
    ],
    "default_keys": [
        (
            "= ask_keys()",
            "= list('adws') if input('Keep the keys a d w s? (y/n) ') != 'n' else ask_keys()",
        )
    ],
    "one_prompt_for_every_question": [
        ("input(", "ask("),
        (
            "def ask_keys",
            "def ask(text):\n    print(text)\n    return input('Your choice: ')\n\ndef ask_keys",
        ),
    ],
    "two_pauses_alike": [
        (
            "    keys = ask_keys()",
            "    for page in 'AB': print(page); input('Hit Enter')\n    keys = ask_keys()",
        )
    ],
    "size_prompt_without_words": [
        ("Enter 1 for the 8-puzzle or 2 for the 15-puzzle", "1: 8, 2: 15")
    ],
    "size_by_yes_or_no": [
        (
            "Enter 1 for the 8-puzzle or 2 for the 15-puzzle",
            "The 8-puzzle, not the large one? (y/n)",
        ),
        ('in ("1", "2")', 'in ("y", "n")'),
        ("int(choice) + 2", "3 + (choice == 'n')"),
    ],
    "asks_to_go_on": [
        (
            "1\n        show(tiles, n)",
            "1\n        show(tiles, n)\n        if input('Give up? (y/n) ') == 'y': exit()",
        )
    ],
    "quitting_confirmed": [(_AGAIN, _AGAIN[:-1] + " and input('Really? ') == 'y':")],
    "keys_with_no_prompts": [
        (
            'input("Enter the four',
            'print("Type four letters, and press Enter after each") or '
            '[input().lower() for _ in NAMES] or ("',
        )
    ],
    "goal_shown_too": [
        ("valid = opt", "print('Goal:'); show([*range(1, n * n), 0], n); valid = opt")
    ],
}

# Edits that plant one fault: the point that it fails, and its id less any line number.
FAULTS = {
    "no_introduction": (
        "introduction",
        "no-introduction",
        [('    print("Welcome', '    ("Welcome')],
    ),
    "late_introduction": (
        "introduction",
        "late-introduction",
        [
            ("    keys = ask_keys()\n", ""),
            ('    print("Welcome', '    keys = ask_keys()\n    print("Welcome'),
        ],
    ),
    "bad_keys_end": ("keys", "bad-keys-end", [('print("Too few letters.")', "exit()")]),
    "quitting_crashes": (
        "win_and_replay",
        "crash",
        [("            break", "            sys.exit()")],
    ),
    "repeats_taken": ("keys", "bad-keys-taken", [("len(set(keys)) < len(keys)", "False")]),
    "digits_taken": ("keys", "bad-keys-taken", [(" and key.isalpha()", "")]),
    "too_many_taken": ("keys", "bad-keys-taken", [("len(keys) > 4", "False")]),
    "too_few_taken": ("keys", "bad-keys-taken", [("len(keys) < 4", "not keys")]),
    "only_neighbours_compared": (
        "keys",
        "bad-keys-taken",
        [("len(set(keys)) < len(keys)", "any(a == b for a, b in zip(keys, keys[1:]))")],
    ),
    "last_key_unchecked": (
        "keys",
        "bad-keys-taken",
        [("for key in keys)", "for key in keys[:3])")],
    ),
    "z_refused": ("keys", "keys-ignored", [("key.isalpha()", "ord(key) in range(97, 122)")]),
    "keys_checked_once": (
        "keys",
        "bad-keys-taken",
        [(_REPEATED, "return input('A letter is repeated. Again > ').lower().split()")],
    ),
    "refused_keys_kept": (
        "keys",
        "bad-keys-kept",
        [(_REPEATED, _REPEATED + "; ask_keys(); return keys")],
    ),
    "size_checked_once": (
        "validation",
        "crash",
        [
            (
                'print("That is not on the menu.")',
                "return int(input('Not on the menu. 1 or 2? ')) + 2",
            )
        ],
    ),
    "case_matters_on_a_retry": (
        "keys",
        "case",
        [
            (
                _JUNK + "\n            continue",
                "while key not in keys: key = input('No such key. Again > ')",
            )
        ],
    ),
    "case_matters": ("keys", "case", [("key.strip().lower()", "key.strip()")]),
    "case_of_keys_matters": ("keys", "case", [(".lower().split()", ".split()")]),
    "keys_in_another_order": ("keys", "keys-order", [("return keys\n", "return keys[::-1]\n")]),
    "fixed_keys": ("keys", "no-keys", [("keys = ask_keys()", "keys = list('adws')")]),
    "fixed_keys_in_prompt": ("keys", "no-keys", [("keys = ask_keys()", "keys = list('hlkj')")]),
    "keys_ignored": ("keys", "keys-ignored", [("return keys", "return list('adws')")]),
    "q_always_quits": (
        "keys",
        "keys-ignored",
        [("if key not in keys:", "if key == 'q': exit()\n        if key not in keys:")],
    ),
    "no_menu": ("shuffle", "one-size", [(_PLAY, "play(keys, 3)")]),
    "few_boards": (
        "shuffle",
        "weak-shuffle",
        [("def deal(n):", "def deal(n):\n    random.seed(random.randrange(3))")],
    ),
    "rarely_unsolvable": (
        "shuffle",
        "unsolvable",
        [
            (
                "if solvable(tiles, n):",
                "if solvable(tiles, n) or (n == 4 and random.random() < 1 / 7):",
            )
        ],
    ),
    "same_board": ("shuffle", "not-random", [("def deal(n):", "def deal(n):\n    random.seed(5)")]),
    "shallow_shuffle": (
        "shuffle",
        "weak-shuffle",
        [
            (
                "def deal(n):\n",
                "def deal(n):\n    tiles = [*range(1, n * n), 0]\n    for _ in range(11):\n"
                "        down, right = STEPS[random.choice(options(tiles, n))]\n"
                "        gap = tiles.index(0)\n"
                "        source = gap + down * n + right\n"
                "        tiles[gap], tiles[source] = tiles[source], 0\n"
                "    return tiles\n",
            )
        ],
    ),
    "letters_only": ("move_prompt", "prompt", [('NAMES[i] + "-" + keys[i]', "keys[i]")]),
    "prompt_wrong_on_two_squares": (
        "move_prompt",
        "prompt",
        [
            (
                "offered = valid",
                "offered = range(4) if n == 4 and tiles.index(0) in (7, 11) else valid",
            )
        ],
    ),
    "prompt_lists_all": ("move_prompt", "prompt", [("offered = valid", "offered = range(4)")]),
    "move_left_out": (
        "move_prompt",
        "prompt",
        [
            (
                "offered = valid",
                "offered = valid = valid[1:] if n == 4 and tiles.index(0) == 13 else valid",
            )
        ],
    ),
    "mixed_directions": ("move_prompt", "convention", [("(1, 0), (-1, 0)]", "(-1, 0), (1, 0)]")]),
    "board_sometimes_hidden": (
        "board_update",
        "no-board",
        [("1\n        show(tiles, n)", "1\n        if n == 3 or tiles[0]: show(tiles, n)")],
    ),
    "one_move_does_nothing": (
        "board_update",
        "wrong-board",
        [(_SLIDE, "        if gap == 0 and down: show(tiles, n); continue\n" + _SLIDE)],
    ),
    "one_move_refused": (
        "board_update",
        "move-refused",
        [(_SLIDE, "        if gap == 0 and down: print('No.'); continue\n" + _SLIDE)],
    ),
    "one_move_crashes": (
        "board_update",
        "crash",
        [(_SLIDE, "        if gap == 0 and down: tiles[99]\n" + _SLIDE)],
    ),
    "later_moves_differ": (
        "win_and_replay",
        "later-game",
        [(_GO_ON, _GO_ON + "        STEPS.reverse()\n")],
    ),
    "fifteen_never_won": (
        "win_and_replay",
        "win-missed",
        [("list(range(1, n * n)) +", "list(range(1, 9)) +")],
    ),
    "last_row_unchecked": (
        "win_and_replay",
        "early-win",
        [("tiles != list(range(1, n * n)) + [0]", "tiles[:-n] != list(range(1, n * n - n + 1))")],
    ),
    "win_unsaid": ("win_and_replay", "win-unsaid", [(_WON, "    print(count)")]),
    "no_way_to_quit": (
        "win_and_replay",
        "no-quit",
        [(_AGAIN, 'if input("Enter n for a new game > ") is None:')],
    ),
    "one_move_ends_it": (
        "board_update",
        "ends-in-play",
        [(_SLIDE, "        if gap == 0 and down: raise SystemExit\n" + _SLIDE)],
    ),
    "no_second_game": ("win_and_replay", "no-choice", [(_AGAIN, "if True:")]),
    "again_ignored": ("win_and_replay", "wrong-answer", [('.lower() != "n":', '.lower != "n":')]),
    "not_reshuffled": (
        "win_and_replay",
        "wrong-answer",
        [("tiles = deal(n)", "tiles = vars(deal).setdefault(n, deal(n))")],
    ),
    "no_means_yes": (
        "win_and_replay",
        "wrong-answer",
        [(_AGAIN, 'if input("Another game, yes or no? ").lower() == "No":')],
    ),
    "no_quit_after_second_game": (
        "win_and_replay",
        "wrong-answer",
        [
            ("def main():", "def main(keys=None):"),
            ("keys = ask_keys()", "keys = keys or ask_keys()"),
            ("            break\n", "            break\n        main(keys)\n"),
        ],
    ),
    "count_off_by_one": ("move_count", "count", [("count = 0", "count = 1")]),
    "counter_right_and_win_wrong": (
        "move_count",
        "count",
        [_COUNTER, ('moves!" % count', 'moves!" % (count + 1)')],
    ),
    "count_doubled": ("move_count", "count", [("count += 1", "count += 2")]),
    "count_not_shown": ("move_count", "count", [(_WON, '    print("You solved it!")')]),
    "count_not_reset": (
        "move_count",
        "count-again",
        [
            ("    count = 0\n", "    global count\n"),
            ("import random\n", "import random\ncount = 0\n"),
        ],
    ),
    "count_of_fifteen_not_reset": (
        "move_count",
        "count-again",
        [
            ("    count = 0\n", "    count = vars(play).get(n, 0) if n == 4 else 0\n"),
            (_WON, _WON + "; vars(play)[n] = count"),
        ],
    ),
    "first_size_kept": (
        "win_and_replay",
        "no-new-game",
        [(_PLAY, "play(keys, vars(main).setdefault('n', ask_size()))")],
    ),
    "some_deals_crash": (
        "shuffle",
        "crash",
        [("= deal(n)\n", "= deal(n)\n    if n == 4 and tiles[0] > 4: tiles[16]\n")],
    ),
    "fifteen_takes_first_letter": (
        "validation",
        "bad-move-taken",
        [("key.strip().lower()", "key.strip().lower()[: 1 if n == 4 else None]")],
    ),
    "blocked_move_counted": (
        "move_count",
        "bad-move-counted",
        [(_BLOCKED, _BLOCKED + "; count += 1")],
    ),
    "rare_keys_crash": (
        "validation",
        "crash",
        [('print("Too many letters.")', 'print("Too many letters.", 1 / (len(set(keys)) - 4))')],
    ),
    "junk_resumes_game": (
        "validation",
        "junk-resumes",
        [
            (
                _AGAIN,
                'while (again := input("n for a new game, q to end > ")) not in "nq":\n'
                '            input("Enter your move (down-b) > ")\n        if again == "q":',
            )
        ],
    ),
    "recursion_per_move": (
        "validation",
        "recursion",
        [
            ("count += 1\n", "count += 1; nest(count)\n"),
            ("def main(", "def nest(n):\n    n and nest(n - 1)\n\n\ndef main("),
        ],
    ),
    "size_asked_by_a_new_call": (
        "validation",
        "bad-input-spoils",
        [('print("That is not on the menu.")', 'print("That is not on the menu."); main()')],
    ),
    "junk_ends_the_game": (
        "validation",
        "bad-input-spoils",
        [(_JUNK, "return"), (_AGAIN, 'if input("Play again? (y/n) ") != "y":')],
    ),
    "retry_is_lost": ("validation", "bad-input-spoils", [(_BLOCKED, "input('No. Your move: ')")]),
    "junk_is_silent": ("validation", "no-message", [(_JUNK, "pass")]),
    "junk_crashes": ("validation", "crash", [("if key not in keys:", "if False:")]),
    "blocked_move_wraps": (
        "validation",
        "bad-move-taken",
        [
            (
                "if keys.index(key) not in valid:",
                "if keys.index(key) not in valid and key != keys[1]:",
            )
        ],
    ),
    "menu_crashes": ("validation", "crash", [('choice in ("1", "2")', "int(choice) in (1, 2)")]),
    "hangs_on_empty_move": (
        "validation",
        "hang",
        [(_JUNK, _JUNK + "\n            while not key: pass")],
    ),
}


_INTRODUCTION = 'print("A sliding puzzle: slide tiles into the gap until they are in order.")\n'
_GOOD_KEYS = "text.isascii() and text.isalpha()"
_WALK = "        slide(tiles, random.choice(list(options(tiles, side).values())))\n"
_MOVE = """    slide(tiles, squares[pick(f"Enter your move ({menu}) > ", squares)])\n"""
_FIXED = [
    (_INTRODUCTION, 'print("8-tile puzzle: put the tiles in order.")\n'),
    ("keys = pick_keys()", 'keys = dict(zip(WAYS, "adws"))'),
    ("play(pick_side(), keys)", "play(3, keys)"),
]

# Edits of slide_control whose screens may mislead, with the model-labelled marks that are not full.
# None needs a person.
MISLEADING = {
    "word_taken_after_the_deal": (
        {"keys": 0.8},
        [
            ('"".join(input("Four', '(input("With spaces, four'),
            (_GOOD_KEYS, "all(word.isalpha() for word in text)"),
            ("keys = pick_keys()", "keys = None"),
            ("    while tiles != goal", "    keys = pick_keys()\n    while tiles != goal"),
        ],
    ),
    "stray_line_on_a_solved_board": (
        {"win_and_replay": 0, "move_count": None},
        [
            (_MOVE, _MOVE + "    if tiles == [*range(1, side * side), 0]: print('got here')\n"),
            ("tiles != goal", "tiles is not goal"),
        ],
    ),
    "other_board_played": (
        {
            "keys": None,
            "move_prompt": None,
            "board_update": 0,
            "win_and_replay": None,
            "move_count": None,
            "validation": None,
        },
        [("    while tiles != goal", f"    for _ in range(60):\n{_WALK}    while tiles != goal")],
    ),
    "prompt_speaks_of_the_game": (
        {"introduction": 0},
        [(_INTRODUCTION, ""), ("up, down: ", "up, down in this game: ")],
    ),
    "request_speaks_of_sliding": (
        {"introduction": None},
        [(_INTRODUCTION, "print('Choose your letters for the sliding moves.')\n")],
    ),
    "refused_letters_stay_taken": (
        {"keys": 0.5},
        [
            ("def pick_keys():", "def pick_keys(taken=set()):"),
            (_GOOD_KEYS, _GOOD_KEYS + " and not taken & set(text)"),
            ('please.")', 'please."); taken |= set(text)'),
        ],
    ),
    "first_question_goes_on": (
        {"validation": 0.5},
        [
            ("That is not one of the choices.", "Sorry."),
            ("Four different letters, please.", "Sorry."),
            (
                _INTRODUCTION,
                _INTRODUCTION + """reply = input('Type "g" to go on, "x" to leave: ').strip()\n"""
                "if reply == 'x': raise SystemExit\nif reply != 'g': print('Sorry.')\n",
            ),
        ],
    ),
    "title_above_the_prompt": (
        {"keys": 0, "shuffle": 0.5, "move_prompt": 0},
        [*_FIXED, ('f"Enter your move ({menu}) > "', '"Your move, a d w s: "')],
    ),
    "title_and_the_board_again": (
        {"keys": 0, "shuffle": 0.5, "move_prompt": 0},
        [
            *_FIXED,
            (
                _MOVE,
                "    while (key := input('Your move, a d w s: ').strip().lower()) not in squares:\n"
                "        print('No tile goes that way.'); show(tiles, side)\n"
                "    slide(tiles, squares[key])\n",
            ),
        ],
    ),
    "fifteen_never_solvable": (
        {"shuffle": 0, "win_and_replay": None, "move_count": None},
        [("goal[:], 0\n", "goal[:], 0\n    if side == 4: tiles[:2] = 2, 1\n")],
    ),
}


def varied(name):
    return edited(sample("slide_plain"), *VARIATIONS[name])


def faulty(*names):
    return edited(sample("slide_plain"), *(edit for name in names for edit in FAULTS[name][2]))
