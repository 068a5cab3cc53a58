"""Four-number puzzles: 4=10, 24 and their relatives."""
