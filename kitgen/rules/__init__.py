"""Expressions, checks, odds, dry runs and the wording of steps."""
