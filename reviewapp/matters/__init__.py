"""Matters: a letter, its versions and sources, their reviews, and the pages that show them."""
