"""Where fights are kept. This is the only package that knows the eventsourcing library."""
