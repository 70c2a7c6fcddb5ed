"""What `serve` runs for each browser. The fight and its store come in the environment, where no shell reads them."""

import os

from phasekeeper.session import Store
from phasekeeper.tui.players import FIGHT_VARIABLE
from phasekeeper.tui.players.watch import PlayersApp

if __name__ == "__main__":
    with Store(read_only=True) as store:
        PlayersApp(store.open(os.environ[FIGHT_VARIABLE]).history).run()
