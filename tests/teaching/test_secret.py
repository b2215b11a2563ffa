"""The labs' secret is made once, whole and aloud, and never replaced."""

import os
import re
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import lenscore as lc
from lenscore.teaching import secret


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.delenv("LENSCORE_SECRET")
    monkeypatch.setattr(secret, "user_config_path", lambda name: tmp_path / name)
    return tmp_path / "lenscore" / "secret"


def test_a_given_secret_needs_no_file(path, monkeypatch):
    monkeypatch.setenv("LENSCORE_SECRET", "given")
    assert (secret.instructor_secret(), path.parent.exists()) == ("given", False)


def test_a_room_that_asks_at_once_gets_one_private_secret_and_one_notice(path, capsys):
    with ThreadPoolExecutor(16) as room:
        (made,) = set(room.map(lambda _: secret.instructor_secret(), range(64)))
    assert (len(made), stat.S_IMODE(path.stat().st_mode)) == (32, 0o600)
    assert list(path.parent.iterdir()) == [path]
    (notice,) = capsys.readouterr().err.splitlines()
    assert [each in notice for each in (secret.fingerprint(made), str(path), made)] == [1, 1, 0]
    path.write_text(f"{made}\r\n", encoding="utf-8-sig")
    assert (secret.instructor_secret(), capsys.readouterr().err) == (made, "")


def test_a_secret_is_made_on_a_drive_that_has_no_links(path, monkeypatch):
    def refuse(*_):
        raise OSError(95, "Operation not supported")

    monkeypatch.setattr(os, "link", refuse)
    assert secret.instructor_secret() == path.read_text().strip()


def test_a_full_disk_leaves_no_part_of_a_secret(path, monkeypatch):
    def fill_the_disk(draft, data):
        draft.write_text(data[:5].decode())
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(lc.InputError, match="No space left"):
        secret.instructor_secret()
    assert list(path.parent.iterdir()) == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b" \n", "empty"), (bytes(33), "damaged"), ("a".encode("utf-16"), "UTF-8")],
)
def test_a_damaged_secret_stops_the_worksheet_and_is_kept(path, run, data, cause):
    path.parent.mkdir()
    path.write_bytes(data)
    code, _, said = run("worksheet", "rings", "--students=1", "-o", "out")
    assert (code, cause in said, str(path) in said) == (2, True, True)
    assert (path.read_bytes(), Path("out").exists()) == (data, False)


def test_fingerprints_differ_and_are_plain_letters():
    found = {secret.fingerprint(f"year {year}") for year in range(100)}
    assert len(found) == 100
    assert all(re.fullmatch("[A-Z]{3}-[A-Z]{3}", each) for each in found)
