"""Read models: pure views of entries, and of the state that they rebuild."""
