"""Mail to users, through an outbox. Coldread never mails a letter."""
