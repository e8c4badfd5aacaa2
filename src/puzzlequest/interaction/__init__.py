"""The line-by-line games: prompts and messages, no rules."""
