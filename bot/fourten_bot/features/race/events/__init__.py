"""Races that start at a set time, once or every week."""
