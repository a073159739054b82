"""Reading a list of words alone, with no game around it."""

from keypeg._lists import read


def read_words(text, length=None):
    """The words of a list or a terminal, in capitals and in the order in which they are written."""
    return read._words_and_weights(text, length, {})[0]
