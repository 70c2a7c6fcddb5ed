"""Combat Skill Levels: buying them, assigning them and losing an assignment."""
