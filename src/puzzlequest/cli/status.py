"""Exit statuses. Over several inputs the highest wins."""

YES = 0
NO = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
