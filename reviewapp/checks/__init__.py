"""The built-in checks: pure functions that compare a letter with the facts."""
