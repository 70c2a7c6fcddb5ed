"""Real processes that are killed, that race each other, and that inherit stray environment variables."""

import json
import os
import random
import time

import pytest

from phasekeeper.session import Store
from tests.store.rig import duel, notes, prepare, reopened, replies_of, run, start

KILLS = 6


def test_a_kill_at_any_moment_loses_no_acknowledged_entry_and_tears_none(location, tmp_path):
    prepare(location)
    chance, script, acknowledged = random.Random(8), tmp_path / "script", {}
    for life in range(KILLS):
        # Some are longer than a page of the database, so that they could be torn.
        lines = [f'note "{life} {n} {"x" * chance.choice([1, 1900])}"' for n in range(3000)]
        script.write_text("\n".join(lines))
        with script.open() as commands:
            writer = start(location, "do", "test", stdin=commands)
        said = [writer.stdout.readline() for _ in range(chance.randint(1, 40))]
        time.sleep(chance.uniform(0, 0.02))
        writer.kill()
        said += writer.stdout.readlines()
        writer.communicate()
        assert len(said) < len(lines)
        whole = [json.loads(reply)["entry"] for reply in said if reply.endswith("\n")]
        acknowledged |= zip(whole, lines, strict=False)
        assert acknowledged.items() <= notes(location).items()
        assert reopened(location).version - max(acknowledged) in (0, 1)


def test_a_kill_while_the_store_is_being_made_leaves_one_that_works(tmp_path):
    for attempt, delay in enumerate([0, 0.002, 0.005, 0.01]):
        file = tmp_path / f"{attempt}.db"
        maker = start(file, "new", "first", "--rules", "hero5")
        while not file.exists() and maker.poll() is None:
            time.sleep(0.0005)
        time.sleep(delay)
        maker.kill()
        maker.communicate()
        assert prepare(file) == reopened(file)
        with Store(file) as store:
            assert {each.name: each.entries for each in store.fights()} in ({"test": 2}, {"test": 2, "first": 1})


def test_two_writers_both_land_or_are_told_of_the_conflict(location):
    prepare(location)
    writers = [start(location, "do", "test", "--keep-going") for _ in range(2)]
    for writer in writers:  # so that both are ready before either begins
        print("show", file=writer.stdin, flush=True)
        writer.stdout.readline()
    # The same words at the same second make the same bytes: neither may take the other's entry for his own.
    for writer in writers:
        print('note "same"\n' * 60, file=writer.stdin, flush=True)
    replies = [reply for writer in writers for reply in replies_of(writer)]
    landed = sorted(reply["entry"] for reply in replies if reply["ok"])
    assert len(replies) == 120
    assert len(landed) >= 60
    assert landed == list(range(3, reopened(location).version + 1))
    assert all("Someone else wrote" in reply["message"] for reply in replies if not reply["ok"])


def test_the_writer_who_comes_second_is_judged_after_the_first(store, location, monkeypatch):
    fight = duel(store)
    with Store(location) as other:
        rival, append = other.open("test"), fight.history.append

        def overtaken(entry):
            assert rival.send("Kestrel: attack Slag with Gale roll 17").ok
            append(entry)

        monkeypatch.setattr(fight.history, "append", overtaken)
        refusal = fight.session.send("Kestrel: attack Slag with Gale roll 9").refusal
    assert refusal.rule not in ("STORE", "LOG")
    assert reopened(location).version == 3


def test_a_writer_who_is_always_overtaken_is_told_so(file, monkeypatch):
    monkeypatch.setattr("phasekeeper.session.LOCK_TIMEOUT", 0.05)
    with Store(file) as store:
        fight = duel(store)
        rival, append = store.open("test"), fight.history.append
        monkeypatch.setattr(fight.history, "append", lambda entry: rival.send('note "first"') and append(entry))
        assert "Someone else wrote at the same moment" in fight.session.send('note "second"').refusal.message
    assert set(notes(file).values()) == {'note "first"'}


def test_processes_that_make_one_store_at_once_all_get_in_and_share_no_name(location):
    makers = [start(location, "new", name, "--rules", "hero5") for name in ("one", "two", "same", "same")]
    replies = [replies_of(maker)[0] for maker in makers]
    assert sorted(reply.get("rule", "") for reply in replies) == ["", "", "", "INPUT"]
    with Store(location) as store:
        assert sorted(each.name for each in store.fights()) == ["one", "same", "two"]


STRAY = {
    "PERSISTENCE_MODULE": "eventsourcing.popo",
    "INFRASTRUCTURE_FACTORY": "no.such:Factory",
    "CREATE_TABLE": "no",
    "CIPHER_KEY": "nonsense",
    "COMPRESSOR_TOPIC": "zlib",
    "MAPPER_TOPIC": "no.such:Mapper",
    "TRANSCODER_TOPIC": "no.such:Transcoder",
    "APPLICATION_RECORDER_TOPIC": "no.such:Recorder",
    "TZINFO_TOPIC": "no.such:zone",
    "IS_SNAPSHOTTING_ENABLED": "no",
    "AGGREGATE_CACHE_MAXSIZE": "many",
    "ORIGINATOR_ID_TYPE": "uuid",
    "SQLITE_DBNAME": ":memory:",
    "SQLITE_LOCK_TIMEOUT": "long",
    "POSTGRES_DBNAME": "elsewhere",
    "POSTGRES_SCHEMA": "elsewhere",
    "POSTGRES_LOCK_TIMEOUT": "long",
}


def test_the_librarys_environment_variables_change_nothing(location):
    env = STRAY | {f"PHASEKEEPER_{name}": value for name, value in STRAY.items()}
    run(location, "new", "test", "--rules", "hero5", env=env)
    run(location, "do", "test", 'note "one"', 'note "two"', env=env)
    assert notes(location) == {3: 'note "two"'}
    assert reopened(location).version == 3


@pytest.mark.skipif(os.name != "posix", reason="limits a process's file size")
def test_a_file_that_cannot_grow_refuses_play_until_there_is_room(file):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    prepare(file)
    *landed, refused = run(file, "do", "test", *(f'note "{n}"' for n in range(200)), preexec_fn=limit)
    assert refused["rule"] == "STORE"
    assert "Free some space" in refused["message"]
    assert reopened(file).version == landed[-1]["entry"]
    assert run(file, "do", "test", "next")[0]["entry"] == landed[-1]["entry"] + 1
