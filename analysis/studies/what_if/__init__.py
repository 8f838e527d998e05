"""`portsim what-if`: the game before and after a variant, on the same deals."""
