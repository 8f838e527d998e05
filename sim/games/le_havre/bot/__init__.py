"""The heuristic that every kind of bot builds on, and its playouts.

Once a turn `tuned` prices every good: as cargo while there will be room on its ships, as food, fuel or
material while it needs them, and as a share of what the buildings in play can make of it. A move scores the
change in its holdings at those prices, plus what it does for the next build and the next feeding. A building
is worth its value, its symbols and the fees that it should collect. Buying or selling to send a disc home,
and buying to uncover a card, are weighed as moves.

It judges a rival by its own prices, from the goods and cards that they show. The weights for blocking and
racing bring no gain with 3 and 5 players, and are 0 there.
"""
