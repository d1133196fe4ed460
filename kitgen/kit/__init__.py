"""Runs the stages: reading, checking, drawing, laying out and writing."""
