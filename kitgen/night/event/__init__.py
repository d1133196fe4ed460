"""An event: a night with a roster, whose players are seated and scored over several rounds."""
