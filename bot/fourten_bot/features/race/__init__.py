"""Races and duels."""
