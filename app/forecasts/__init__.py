"""Playing a forecast on every core, and writing one of its fights down."""
