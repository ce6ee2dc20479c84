"""Reads a statement by rule, inferring its columns and sections from the page."""
