class Refused(Exception):
    """A change that cannot be made. The message gives the user the cause and the cure."""
