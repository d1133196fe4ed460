"""The rules engine: compiles the steps once, then plays one game or every game."""
