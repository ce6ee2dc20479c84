"""Payment reminders in bulk, each traced to its row of a receivables sheet."""
