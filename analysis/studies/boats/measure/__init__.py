"""Plays and judges the boat study. It starts in `evidence`."""
