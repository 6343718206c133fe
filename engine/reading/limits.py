"""How large a table may be. A lesson needs far less; the limits keep one upload from taking the server."""

MEGABYTE = 10**6  # as the uploader counts it

MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 500
MAX_CELLS = MAX_BYTES // 2  # once counted rows are repeated: as many as the largest file can hold
MAX_CLASSES = 100
MAX_TARGET = 1e100  # it gets squared and summed, and a float ends at 1e308
MAX_FEATURE = 1e300  # the width of its range must still be a float
# Empty lines count here: a spreadsheet may export all of its 1,048,576 rows.
MAX_LINES = 4 * MAX_ROWS
MAX_LINE_LENGTH = 100_000
