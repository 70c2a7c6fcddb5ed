"""The rules. Pure: nothing here reads a file, a clock or a random source."""
