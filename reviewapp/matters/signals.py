"""Each is sent inside the transaction of the change, with the matter's row locked."""

from django.dispatch import Signal

# With `matter`: its letter, sources, options or review changed.
matter_changed = Signal()

# With `review`: its run ended, and `review.verdict` is set if there is a report.
review_finished = Signal()

# With `matter`, before its versions and reviews go: remove whatever quotes its content.
matter_deleting = Signal()
