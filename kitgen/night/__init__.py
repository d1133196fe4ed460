"""A game night: several tables of scenarios, printed as one job."""
