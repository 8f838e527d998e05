"""Speed and memory, side by side with other simulators. Run it with `make bench`."""
