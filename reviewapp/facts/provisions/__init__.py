"""What the governing documents lay down: notices, limits, and whether they are in force."""
