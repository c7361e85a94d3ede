"""Getting ready for a fight: quick add, imports, the bestiary, the party and the library."""
