"""How warnings begin, for the checks that look for them in `Document.warnings`."""

TRACKED_CHANGES = "It still holds tracked changes. They were read as accepted."
COMMENTS = "It still holds comments"
STRUCK = "Some text is struck through, and was read all the same"
