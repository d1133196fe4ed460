"""What the forms need: the keys of a scenario, values to suggest, and the wording of steps."""
