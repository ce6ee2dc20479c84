"""One reader for each simple format."""
