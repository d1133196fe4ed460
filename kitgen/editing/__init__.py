"""Edits a YAML, JSON or CSV file so that only the edited text changes."""
