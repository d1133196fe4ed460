"""Drawings redone in grey, or in as little ink as stays legible."""

from typing import Literal

Ink = Literal["full", "grey", "low"]
