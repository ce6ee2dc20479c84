from django.dispatch import Signal

# With `team` and `user`, inside the transaction: their role changed, or they are no longer in it.
member_changed = Signal()
