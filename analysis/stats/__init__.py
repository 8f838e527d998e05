"""Estimates and verdicts from sums. Nothing here plays a game."""
