"""The maze: its squares, walking in it, and routes through it."""
