"""Fresh puzzles: mazes with hazards, and boards at a given distance."""
