"""Pages or pieces to files."""
