class UnreadableDocument(Exception):
    """A file that cannot be read. The message names the file, the cause and the cure."""

    def __init__(self, name: str, cause: str, cure: str) -> None:
        super().__init__(name, cause, cure)
        self.name, self.cause, self.cure = name, cause, cure

    def __str__(self) -> str:
        return f"{self.name}: {self.cause} {self.cure}"
