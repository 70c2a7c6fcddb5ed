"""How much a file may hold. Each limit is far above real use, and its refusal states it."""

LARGEST_FILE = 20_000_000  # bytes of a script, or of a Hero Designer file or a workbook, which may hold pictures
LARGEST_UNPACKED = 10_000_000  # bytes of a workbook's sheets
MOST_CELLS = 1_000_000  # in a workbook
LARGEST_TEXT = 2_000_000  # bytes of TOML, CSV or Move cards
MOST_LINES = 20_000  # of Move cards
DEEPEST = 32  # brackets or XML elements inside one another
MOST_ELEMENTS = 20_000  # in a Hero Designer file
MOST_ITEMS = 1000  # in one list: attacks, levels, Moves, columns
MOST_TABLES = 20_000  # combatants, attacks, levels and the like in one file
LONGEST_NAME = 60
LONGEST_TEXT = 500
MOST_PROBLEMS = 100  # that one message lists
