"""Files that are not ours, not writable or not whole, and disks that are full."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from phasekeeper.session import Store
from phasekeeper.store.sqlite import uri_of
from tests.store.rig import duel, prepare, refusal_of, reopened, replies_of, run, start


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}


def pragma(store, name):
    with store.catalogue.database.app.factory.datastore.transaction(commit=False) as cursor:
        cursor.execute(f"PRAGMA {name}")
        return cursor.fetchone()[0]


def test_every_commit_is_flushed_to_the_disk_whatever_the_builds_default(file, monkeypatch):
    connect = sqlite3.connect

    def careless(*arguments, **keywords):
        connection = connect(*arguments, **keywords)
        connection.execute("PRAGMA synchronous = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", careless)
    with Store(file) as store:
        assert [pragma(store, name) for name in ("journal_mode", "synchronous", "fullfsync")] == ["wal", 2, 1]


@pytest.mark.parametrize("journal", ["delete", "wal"])
@pytest.mark.parametrize("table", ["recipes", "stored_events"])
@pytest.mark.parametrize("read_only", [False, True])
def test_another_programs_database_is_refused_and_left_untouched(file, journal, table, read_only):
    with closing(sqlite3.connect(file)) as theirs:
        theirs.executescript(f"PRAGMA journal_mode = {journal}; CREATE TABLE {table} (name)")
    before = contents(file.parent)
    assert "another program's database" in refusal_of(Store, file, read_only=read_only).message
    assert contents(file.parent) == before


def test_so_is_one_whose_program_crashed(file, tmp_path_factory):
    running = tmp_path_factory.mktemp("running")
    with closing(sqlite3.connect(running / file.name)) as theirs:
        theirs.executescript("PRAGMA journal_mode = wal; CREATE TABLE recipes (name)")
        shutil.copytree(running, file.parent, dirs_exist_ok=True)
    before = contents(file.parent)
    assert "another program's database" in refusal_of(Store, file).message
    assert contents(file.parent) == before


@pytest.mark.parametrize("text", [b"x", b"milk", b'{"hash":"0"}\n' * 500], ids=["byte", "word", "log"])
def test_a_file_that_is_no_database_is_refused_and_left_untouched(file, text):
    file.write_bytes(text)
    (reply,) = run(file, "new", "test", "--rules", "hero5")
    assert reply["rule"] == "STORE"
    assert f"{file} is not a database. Name another file" in reply["message"]
    assert contents(file.parent) == {file.name: text}


def test_an_empty_file_becomes_a_store(file):
    file.touch()
    assert prepare(file) == reopened(file)


def test_a_folder_is_refused_with_a_file_to_name_instead(tmp_path):
    assert f"is a folder. Name a file, such as {tmp_path / 'fights.db'}" in refusal_of(Store, tmp_path).message


def test_a_path_through_a_file_is_refused(file):
    file.touch()
    assert "cannot be opened" in refusal_of(Store, file / "inner" / "fights.db").message


@pytest.mark.parametrize("name", ["a b#c%20d&e.db", "戦い.db", "mode=memory.db", "new/folder/fights"])
def test_any_name_is_the_name_of_a_file(tmp_path, name):
    assert prepare(tmp_path / name) == reopened(tmp_path / name)
    assert (tmp_path / name).read_bytes()[18] == 2  # the header's mark of a write-ahead log


def test_a_file_that_is_cut_short_is_called_damaged(file):
    prepare(file, 60)
    file.write_bytes(file.read_bytes()[:9000])
    assert "is damaged. Put a backup in its place" in run(file, "do", "test", "show")[0]["message"]


def test_a_closed_store_is_one_whole_file_even_if_a_watcher_left_last(file):
    store = Store(file)
    fight = duel(store, 5).history.fight
    with Store(file, read_only=True) as viewer:
        viewer.open("test")
        store.close()
    assert [path.name for path in file.parent.iterdir()] == [file.name]
    assert reopened(file) == fight


@pytest.mark.skipif(os.name != "posix", reason="elsewhere an open file cannot be moved")
def test_play_is_refused_while_the_file_is_not_where_it_was(file):
    with Store(file) as store:
        fight = duel(store)
        moved = file.rename(file.with_name("moved.db"))
        assert "moved, replaced or deleted" in fight.refusal("next").message
        moved.rename(file)
        fight.play("next")
    assert reopened(file).version == 3


def works(wrapper):
    return shutil.which(wrapper[0]) and subprocess.run([*wrapper, "true"], capture_output=True).returncode == 0


@pytest.fixture
def unprivileged():
    """A wrapper under which a process must respect permissions, as root need not."""
    if os.name != "posix":
        pytest.skip("needs POSIX permissions")
    wrapper = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.geteuid() == 0)
    if wrapper and not works(wrapper):
        pytest.skip("root cannot give up its rights here")
    return wrapper


@pytest.mark.parametrize("protected", ["file", "folder"])
def test_a_write_protected_store_can_be_read_and_is_played_once_it_is_writable(file, protected, unprivileged):
    prepare(file)
    target, before = file if protected == "file" else file.parent, contents(file.parent)
    target.chmod(0o555)
    shown, refused = run(file, "do", "test", "show", "next", wrapper=unprivileged)
    target.chmod(0o755)
    assert shown["acting"] == "Kestrel"
    assert refused["rule"] == "STORE"
    assert "is read-only. Make the file and its folder writable" in refused["message"]
    assert contents(file.parent) == before
    assert run(file, "do", "test", "next", wrapper=unprivileged)[0]["entry"] == 3


def test_a_watcher_who_may_not_write_follows_a_gm_who_comes_later(file, unprivileged):
    if not unprivileged:
        pytest.skip("the GM and the watcher must have different rights")
    prepare(file)
    file.chmod(0o444)
    file.parent.chmod(0o555)
    watcher = start(file, "do", "test", wrapper=unprivileged)

    def stun():
        print("show Slag", file=watcher.stdin, flush=True)
        return json.loads(watcher.stdout.readline())["stun"]

    assert stun() == 50
    with Store(file) as store:
        store.open("test").send("set Slag stun 7")
    assert stun() == 7
    with Store(file) as store:
        store.open("test").send("set Slag stun 8")
        assert stun() == 8
        store.open("test").send("set Slag stun 9")
        assert stun() == 9
    assert replies_of(watcher) == []


def test_a_network_share_keeps_its_host_in_the_path():
    assert (
        uri_of(PureWindowsPath(r"\\nas\games\my fights.db"), "mode=rw") == "file:////nas/games/my%20fights.db?mode=rw"
    )
    assert uri_of(PureWindowsPath(r"C:\fights.db"), "mode=rw") == "file:///C:/fights.db?mode=rw"


def test_a_store_cannot_be_made_in_a_write_protected_folder(file, unprivileged):
    file.parent.chmod(0o555)
    (reply,) = run(file, "new", "test", "--rules", "hero5", wrapper=unprivileged)
    file.parent.chmod(0o755)
    assert "Check that you may use the file and its folder" in reply["message"]


@pytest.fixture
def small_disk(tmp_path_factory):
    """Its folder, and a wrapper under which a process alone sees it. The store is copied in, and out again after."""
    disk = tmp_path_factory.mktemp("disk")
    unshared = ["unshare", "--map-root-user", "--mount"]
    if not works(unshared):
        pytest.skip("cannot mount a small disk here")

    def wrapper(first="true"):
        script = (
            f'mount -t tmpfs -o size=256k none "$0" && cp ./* "$0" && {first}; "$@"; s=$?; cp "$0"/*.db* .; exit $s'
        )
        return [*unshared, "sh", "-c", script, str(disk)]

    return disk, wrapper


FILL = 'cat /dev/zero >"$0/filler" 2>/dev/null'


def test_a_full_disk_refuses_play_and_loses_nothing(file, small_disk):
    disk, wrapper = small_disk
    prepare(file)
    commands = (f'note "{n}"' for n in range(200))
    *landed, refused = run(disk / file.name, "do", "test", *commands, wrapper=wrapper(), cwd=file.parent)
    assert "is on a full disk. Free some space" in refused["message"]
    assert reopened(file).version == landed[-1]["entry"]


def test_a_closed_store_on_a_full_disk_is_read_and_is_played_once_there_is_room(file, small_disk):
    disk, wrapper = small_disk
    prepare(file)
    process = start(disk / file.name, "do", "test", "--keep-going", wrapper=wrapper(FILL), cwd=file.parent)
    print("show\nnext", file=process.stdin, flush=True)
    shown, refused = (json.loads(process.stdout.readline()) for _ in range(2))
    assert shown["acting"] == "Kestrel"
    assert "Free some space" in refused["message"]
    os.truncate(f"/proc/{process.pid}/root{disk}/filler", 0)
    assert json.loads(process.communicate("next\n")[0])["entry"] == 3
    assert reopened(file).version == 3


def test_a_roster_that_does_not_fit_on_the_disk_leaves_no_file(file, small_disk):
    disk, wrapper = small_disk
    prepare(file)
    (file.parent / "gang.csv").write_text("name,omcv\nRough,3\n")
    out = disk / "gang.db.toml"  # a name that the wrapper would copy out
    (reply,) = run(file, "check", "gang.csv", "--toml", out, wrapper=wrapper(FILL), cwd=file.parent)
    assert "No space left" in reply["message"]
    assert not (file.parent / out.name).exists()
