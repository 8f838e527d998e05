"""Harbour and its expansion High Tide."""
