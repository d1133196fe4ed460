"""What a scenario's rules mean: their faults, their odds, and how to say them."""
