"""A small parser for each form that a maze is written in."""
