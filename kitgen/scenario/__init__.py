"""Files to a typed model that knows its file, line and column."""
