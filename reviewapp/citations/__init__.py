"""Drafts that cite sources: what each citation points to, and whether that bears the claim out."""
