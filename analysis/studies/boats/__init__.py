"""The study of High Tide: its boats, and what it does to Harbour."""
