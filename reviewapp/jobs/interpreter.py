"""Python's settings for a process that runs jobs in threads."""

import atexit
import gc
import sys

# After each read or query a thread waits this long for one that is computing.
SWITCH_SECONDS = 0.001
# Documents and facts are many small objects with few cycles, so frequent collections find nothing.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def tune_for_jobs() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Collecting them all on the way out would only delay the exit.
