"""Reads files into records, whose values remember where they were written."""
