"""Hero Designer character files."""
