"""The boat study's report. It starts in `report`."""
