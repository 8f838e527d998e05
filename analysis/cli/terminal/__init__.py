"""The table in a terminal, for `portsim play`."""
