"""The tutorial is followed as it is printed: its file, its shell commands and its keys."""

import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from phasekeeper.cli import main
from phasekeeper.session import Store
from phasekeeper.tui.live import LiveScreen
from tests.tui.driver import driving

PAGE = (Path(__file__).parent.parent / "docs" / "tutorial.md").read_text(encoding="utf-8")
STEPS = re.findall(r"^\|.*\| (.*<kbd>.*) \| (.*) \|$", PAGE, re.MULTILINE)


def run(block):
    for arguments in (shlex.split(command)[1:] for command in block.splitlines()):
        if arguments[0] != "play":
            result = CliRunner().invoke(main, arguments)
            assert result.exit_code == 0, result.output


async def test_a_new_gm_goes_from_his_file_to_a_settled_dispute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PHASEKEEPER_DB", "fights.db")
    Path("heroes.csv").write_text(re.search(r"```csv\n(.*?)```", PAGE, re.DOTALL)[1], encoding="utf-8")
    before, after = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)
    run(before)
    with Store("fights.db") as store:
        session = store.open("Rooftop")
        async with driving(store, lambda: LiveScreen(session), (250, 60)) as tui:
            for presses, said in STEPS:
                for key, typed in re.findall(r"<kbd>(.*?)</kbd>|`(.*?)`", presses):
                    await (tui.press(key.lower()) if key else tui.type(typed))
                assert said in " ".join(tui.text.replace("│", "").split()), presses
    assert (session.state["Wren"].stun, session.history.fight.version) == (32, 11)
    run(after)
    assert "Wren" in Path("rooftop.html").read_text(encoding="utf-8")
