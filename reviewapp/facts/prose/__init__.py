"""Sentences as letters and their sources both have them: subject, stance and figures."""
