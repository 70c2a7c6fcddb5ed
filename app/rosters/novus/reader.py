"""How Novus's rosters are read, written and summarised."""

from phasekeeper.rosters.games import Reader
from phasekeeper.rosters.novus import keys, moves, summary
from phasekeeper.rosters.novus.meanings import MEANINGS

READER = Reader(
    keys.read, summary.summary, keys.write, summary.USUAL, moves.catalogue, summary.moves, moves.tables, MEANINGS
)
