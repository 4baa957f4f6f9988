"""Copies of the database, through SQLite's own backup."""

import sqlite3
from contextlib import closing
from pathlib import Path


def check_whole(connection: sqlite3.Connection) -> None:
    verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def ledger_size(path: Path) -> int | None:
    """How many live forecasts and picks a file holds; None if it cannot be read."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as file:
            return int(
                file.execute(
                    "SELECT count(*) FROM stored_forecasts WHERE kind = 'live'"
                ).fetchone()[0]
            )
    except sqlite3.DatabaseError:
        return None


def back_up(connection: sqlite3.Connection, target: Path) -> None:
    """The target appears whole or not at all, and is never a copy of a damaged database."""
    check_whole(connection)
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.parent / "backup.partial"
    partial.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")  # the rename below makes it atomic
            connection.backup(copy)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
