"""The keys of a scenario file, as frozen records."""
