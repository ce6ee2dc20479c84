class NotFetched(Exception):
    """A URL that was refused or did not answer. The message gives the cause, as a sentence."""
