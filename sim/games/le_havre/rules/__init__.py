"""The rules, compiled. They know no bot."""
