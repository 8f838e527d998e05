"""A package for each study, and for the design commands. `catalogue.py` says how one is run."""
