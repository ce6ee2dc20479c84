"""How much Coldread will read. Past any of these, a refusal names the limit."""

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 50 * MEGABYTE
MAX_PAGES = 1_000
MAX_FILES = 300  # In a matter, and so in one archive or e-mail.
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_PIXELS = 100_000_000
MAX_NESTING = 3

# A parser gets this long for a file, and as long again for each scanned page.
MAX_SECONDS = 180
MAX_MEMORY_BYTES = 4096 * MEGABYTE
