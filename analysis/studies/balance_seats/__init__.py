"""`portsim balance GAME seats`: starting goods that give every seat a like chance of winning."""
