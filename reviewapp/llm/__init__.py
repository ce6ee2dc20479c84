"""The one door to a model: personas, requests, retries and the budget."""
