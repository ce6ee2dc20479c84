"""Saved matters with their right answers, and how the reviewers score on them."""
