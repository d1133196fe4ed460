"""The start screen: games to open or copy, and new games from files that are dropped on it."""
