"""Marks the sliding puzzle assignment, by playing a program as a person would."""
