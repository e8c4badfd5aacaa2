"""Tile solvers, their tables and their C kernel."""
