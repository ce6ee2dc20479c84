"""Turns reports and documents into what the templates draw. No database, no request."""
