"""The eight points of the assignment's scope, in words for the student."""

INTRODUCTION, KEYS, SHUFFLE, PROMPT, BOARD, WIN, COUNT, VALIDATION = POINTS = (
    "introduction",
    "keys",
    "shuffle",
    "move_prompt",
    "board_update",
    "win_and_replay",
    "move_count",
    "validation",
)
RULES = {
    INTRODUCTION: "The game starts with a brief introduction.",
    KEYS: "The player picks any four different letters, in either case, for left, right, up and "
    "down. Anything else is refused.",
    SHUFFLE: "The player chooses the 8- or the 15-puzzle, and is shown a random, solvable board.",
    PROMPT: "Each prompt shows the valid moves, and only those, each with its letter.",
    BOARD: "After each move the updated board is shown, and the next move is asked for.",
    WIN: "The player is told when the puzzle is solved, then chooses another game or the end.",
    COUNT: "The number of moves made in this game is shown when the puzzle is solved. Bad input "
    "is no move.",
    VALIDATION: "No input crashes the program: bad input gets a message, and is asked for again.",
}
