"""Shapes, text, icons and pictures, in millimetres. Knows no game."""
