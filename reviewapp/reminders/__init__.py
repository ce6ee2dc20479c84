"""Batches of reminders, in the browser."""
