"""Check a tabletop scenario, work out its odds and print its kit."""
