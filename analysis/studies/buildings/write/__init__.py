"""The building study's report. It starts in `report`."""
