"""The Cards area: decks, markers, counters and units as tables, beside the piece of a row."""
