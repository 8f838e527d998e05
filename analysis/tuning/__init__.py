"""Tuning a policy's weights by play. `analysis.tuning.tuner.tune` is the way in."""
