"""The rules of Durak. Pure and immutable: no input or output, clock or randomness."""
