"""`tuner.py` tunes weights, `self_play.py` trains networks, and `adapter.py` adapts both."""
