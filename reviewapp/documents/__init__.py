"""Bytes to text, pages, tables and positions."""
