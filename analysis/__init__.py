"""Experiments on simulated games, and their reports."""
