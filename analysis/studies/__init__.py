"""The studies. Each is a function from a `Experiment` to a `Report`."""
