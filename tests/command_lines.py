"""Command lines for tests."""


def overridden(usual, given):
    """The usual words and then the given ones, whose flags take the place of the same ones before."""
    words = list(usual)
    for flag in {word for word in given if word.startswith("--")} & set(words):
        del words[words.index(flag) : words.index(flag) + 2]
    return [*words, *given]
