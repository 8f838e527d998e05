"""The studies. Each is a function from a `Lab` to a `Report`."""
