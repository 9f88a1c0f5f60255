"""SGF, in the dialects of PenteDB, Little Golem and the standard."""
