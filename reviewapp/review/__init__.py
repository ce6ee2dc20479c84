"""The review of one letter: its stages, the source check and the verdict."""
