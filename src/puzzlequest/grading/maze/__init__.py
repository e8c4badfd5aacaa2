"""Marks the maze assignment, by comparing a program with our own game."""
