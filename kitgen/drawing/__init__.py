"""What drawings are made of, with no knowledge of scenarios. The unit is the millimetre."""
