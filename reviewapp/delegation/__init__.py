"""Level 1 for any delegated task. It runs commands, so only the command line uses it."""
