"""How HERO's rosters are read, written and summarised."""

from phasekeeper.rosters.games import Reader
from phasekeeper.rosters.hero import keys, summary, writing
from phasekeeper.rosters.hero.meanings import MEANINGS

READER = Reader(keys.read, summary.summary, writing.write, summary.USUAL, meanings=MEANINGS)
