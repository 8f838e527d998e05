"""Which strategy is best at each player count, and how far the bots can be believed."""
