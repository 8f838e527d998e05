"""Tuning a policy's weights by play. `analysis.learning.tuner.tune` is the way in."""
