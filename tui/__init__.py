"""The Textual screens. They do no rule arithmetic."""

import textual  # noqa: F401
