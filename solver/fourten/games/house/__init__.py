"""Puzzles with house rules: three to six numbers, in order, whole steps, joins and powers."""
