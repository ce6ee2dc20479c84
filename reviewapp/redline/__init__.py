"""A letter as a Word file, with edits as tracked changes or findings as comments."""
