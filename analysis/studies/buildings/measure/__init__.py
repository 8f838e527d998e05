"""Plays and judges the building study. It starts in `evidence`."""
