"""`kitgen edit`: a page in the browser that changes a game's own files."""
