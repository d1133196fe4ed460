"""Spreadsheets to cards, faces and table rows: first a grid of text, then its columns."""
