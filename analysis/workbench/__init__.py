"""The local page on which a designer edits cards and runs the commands. It judges nothing."""

HOST = "127.0.0.1"
