"""One ZIP of every row and file. It can be restored on either database and either storage."""
