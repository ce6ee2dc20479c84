"""Spreadsheets, with each value written as its reader would see it."""
