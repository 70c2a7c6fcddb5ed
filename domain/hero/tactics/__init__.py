"""How HERO characters fight in a forecast. No rule is stated here: the rules are asked."""
