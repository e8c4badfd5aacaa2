"""Checks a student's program against either specification."""
