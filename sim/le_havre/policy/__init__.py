"""The bots. They read the numbers on cards, never names, and nothing that is face down."""
