"""Powers that Ash can place."""

GLOOM = {"name": "Gloom", "kind": "ranged", "power": "darkness", "area_size": 4, "active_points": 20}
SLEET = {"name": "Sleet", "kind": "ranged", "power": "change environment", "active_points": 20}
WALL = {"name": "Wall", "kind": "ranged", "power": "wall", "changes": ["pd 6", "ed 6"], "active_points": 30}
NOW = ' allow "at once"'
