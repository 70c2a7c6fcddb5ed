"""The command language: one table of verbs serves the parser, completion, help and the docs."""
