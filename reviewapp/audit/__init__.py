"""Who did what, in one hash chain for each team."""
