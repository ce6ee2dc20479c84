"""The jobs of a review that a model performs. Code checks all that comes back."""
