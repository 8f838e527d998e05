"""Folders on disk that survive a stop, and hold only what they say."""
