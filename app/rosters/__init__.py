"""Reading combatants from users' files."""
