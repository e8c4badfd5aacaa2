"""Saved games and results."""
