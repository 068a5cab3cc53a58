"""Puzzles, hints, answers and solutions."""
