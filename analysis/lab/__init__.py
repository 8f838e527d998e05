"""Where questions are played and settled, and where cards, boats and seats are judged."""
