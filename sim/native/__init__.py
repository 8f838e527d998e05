"""How plain Python functions become machine code: marks, records, random streams, compiler and cache."""
