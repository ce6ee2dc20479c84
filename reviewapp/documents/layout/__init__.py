"""Positioned words to paragraphs and tables, for text PDFs and scans alike."""
