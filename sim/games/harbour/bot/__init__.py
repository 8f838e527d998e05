"""The heuristic that every kind of bot builds on, and its playouts.

`tuned` looks one visit ahead. It values a position by its goods, by how they fit the market that it expects
once its rivals have shipped, by its boats, and by the best building that these would buy now, next turn or a
turn later. It values a building by its points, and by its symbols and action for the purchases still to come.
Before it ends the game it works out each rival's last purchase. As savings, a boat counts for no more than
the deck's median price, so that a richer one is spent and not hoarded.

The rates at which abilities and lasting rules pay are estimates, and are not tuned. It never takes the steps
of an action out of their usual order, builds a second story on its oldest free building, and picks a
character by its symbols and triggered abilities, with any lasting rule counted as a coin.
"""
