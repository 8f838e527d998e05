"""Reads users' variants and policy files, and says what is wrong with them."""
