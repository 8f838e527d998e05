"""One search for a fix, and one confirmation: for cards, boats, the seats and the terms of a loan."""
