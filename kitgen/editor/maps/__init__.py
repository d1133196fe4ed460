"""The routes of the Maps area."""
