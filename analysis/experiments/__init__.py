"""Plays arms and line-ups on shared deals."""
