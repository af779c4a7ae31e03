"""How large an input may be. Every reader refuses what goes past these. docs/chart-file.md lists them."""

FILE_BYTES = 32 * 1024 * 1024
"""Also of the clipboard, and of a workbook once it is unpacked."""
JSON_MARKS = 4_000_000
"""Commas and opening brackets."""

STATES = 50_000
"""Also the declarations of one kind."""
TRANSITIONS = 100_000
LIST_ENTRIES = 100_000
"""In any other list or object of a JSON file."""
NESTING = 64
CHART_PARTS = 400_000
"""Its elements, lines of script, parameters, leftovers and positions together."""
TEXT_BYTES = 64 * 1024
EXPRESSION_LENGTH = 4_000
EXPRESSION_DEPTH = 40
ARGUMENTS = 100
BLOCK_DEPTH = 16
NUMBER = 2**53

SCENARIO_LINES = 100_000
SCENARIO_COMMAS = 400_000
SCENARIO_LINE_LENGTH = 2**20
RECORDING_ENTRIES = 200_000
TICKS = 1_000_000_000
"""In one `tick`."""
SECONDS = 1_000_000_000
"""In one `wait` of a scenario, or one step of a recording."""
TICKS_PER_SECOND = 1000

TRANSLATION_LINES = 250_000
TRANSLATION_LINE_BYTES = 8 * TEXT_BYTES

TABLE_ROWS = 50_000
TABLE_CELLS = 600_000
TABLE_LINES = 2**20
"""Empty rows included. A spreadsheet holds no more."""
TABLE_COLUMNS = 200
WORKBOOK_LINES = 8_000_000
"""In all of its worksheets. Formatting a whole column can make one reach the last row."""
WORKBOOK_PARTS = 2_000
WORKBOOK_ELEMENTS = 500_000

STORY_BYTES = 8 * 1024 * 1024
STORY_LINES = 100_000
STORY_LINE_LENGTH = 10_000
STORY_FOLDER_ENTRIES = 100_000

SCXML_ELEMENTS = 150_000
SCXML_ATTRIBUTES = 500_000
SCXML_LINES = 1_000_000
