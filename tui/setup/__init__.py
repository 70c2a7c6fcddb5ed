"""Setting a fight up."""
