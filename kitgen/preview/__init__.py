"""The live view of a kit, in a browser."""
