"""PDF pages to positioned words."""
