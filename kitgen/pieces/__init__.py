"""Each kind of piece, from its model to a front, a back and a cut outline."""
