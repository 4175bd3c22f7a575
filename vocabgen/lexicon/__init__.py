"""Facts about words: senses, thesaurus, levels, vectors and inflection."""
