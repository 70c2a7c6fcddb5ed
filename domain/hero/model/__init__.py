"""The shapes of a sheet, an attack and a fight, with the tables that go with them."""
