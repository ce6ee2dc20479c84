"""Coldread checks a letter against its sources before it is sent."""
