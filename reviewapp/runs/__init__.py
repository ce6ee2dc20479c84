"""Drives any method on Celery. Rows hold all state, so a lost message or worker loses nothing."""
