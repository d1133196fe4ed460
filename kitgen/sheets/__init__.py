"""Pieces to pages: packing, backs, bleed and marks."""
