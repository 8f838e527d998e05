"""One comparison of rulebooks, under `what-if`, `sweep` and `balance-check`."""
