"""Internal. Where fights are kept: the only package that knows the eventsourcing library."""

import os

# The library reads this one variable as it is imported, and crashes on a bad value. We use none of its clocks.
if (_zone := os.environ.pop("TZINFO_TOPIC", None)) is not None:
    try:
        import eventsourcing.domain  # noqa: F401
    finally:
        os.environ["TZINFO_TOPIC"] = _zone
