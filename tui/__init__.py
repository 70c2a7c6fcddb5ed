"""The Textual screens. They do no rule arithmetic."""
