"""Failed runs that could not reach the database. They wait in a file for one that can."""

import json
from contextlib import suppress
from pathlib import Path

from sqlite_utils import Database

from jobs.home import Home
from store import operations
from store.database import Row


def _path(home: Home) -> Path:
    return home.path / "unsaved-runs.jsonl"


def add(home: Home, run: Row) -> None:
    with _path(home).open("a", encoding="utf-8") as file:
        file.write(f"\n{json.dumps(run)}")


def read(home: Home) -> list[Row]:
    runs = []
    for line in _path(home).read_bytes().splitlines() if _path(home).exists() else []:
        with suppress(ValueError):  # a full disk leaves half a line
            runs.append(json.loads(line))
    return runs


def move_into(db: Database, home: Home) -> None:
    with db.atomic():
        for run in read(home):
            operations.save_run(db, run)
    _path(home).unlink(missing_ok=True)
