"""Opening the database, and bringing its schema up to date."""

import sqlite3
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from sqlite_utils import Database, Migrations

from store.backups import back_up
from store.errors import StoreError

Row = dict[str, Any]

EASTERN = ZoneInfo("America/New_York")  # of gameday and gametime
BUSY_SECONDS = 30.0  # how long to wait for a reader to end its transaction

migrations = Migrations("powerrank")


@migrations(name="version_1")
def _version_1(db: Database) -> None:
    for script in sorted((files("store") / "schema").iterdir(), key=lambda path: path.name):
        db.executescript(script.read_text(encoding="utf-8"))


def open_database(path: Path, *, create: bool = False) -> Database:
    if not create and not path.exists():
        raise StoreError(
            f"there is no database at {path}: `run` or `import` makes one, and --home finds another"
        )
    # The default journal, not WAL: a read-only user can query the file, and a copy is complete.
    db = Database(sqlite3.connect(path, timeout=BUSY_SECONDS), execute_plugins=False)
    try:
        db.execute("PRAGMA foreign_keys = ON")
        _migrate(db, path)
    except BaseException:
        db.close()
        raise
    return db


def _migrate(db: Database, path: Path) -> None:
    applied = {migration.name for migration in migrations.applied(db)}
    known = {migration.name for migration in migrations.pending(Database(memory=True))}
    if applied - known:
        raise StoreError(f"{path} is from a newer version of powerrank: upgrade to open it")
    if not applied and set(db.table_names()) - {migrations.migrations_table}:
        raise StoreError(f"{path} is not a powerrank database")
    if known - applied:
        if applied:
            back_up(db.conn, path.parent / "backups" / f"before-version-{len(applied) + 1}.db")
        migrations.apply(db)


def stop_waiting(db: Database) -> None:
    db.execute("PRAGMA busy_timeout = 0")


def timestamp(moment: datetime) -> str:
    """Times are stored in this one form, so that they compare as text."""
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def records(**columns: list[Any]) -> list[Row]:
    """Columns, as rows."""
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def insert_rows(db: Database, table: str, rows: Iterable[Mapping[str, Any]]) -> None:
    """Rows share their keys. SQLite stores NaN as null."""
    rows = list(rows)
    if rows:
        columns = list(rows[0])
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"
        with db.atomic():
            db.conn.executemany(sql, rows)  # several times faster than Table.insert_all


def replace_rows(db: Database, table: str, rows: Iterable[Mapping[str, Any]], **scope: Any) -> None:
    """Replace all rows whose columns equal `scope`; the new rows get those values too."""
    where = " AND ".join(f"{column} = :{column}" for column in scope) or "true"
    with db.atomic():
        db.execute(f"DELETE FROM {table} WHERE {where}", scope)
        insert_rows(db, table, ({**row, **scope} for row in rows))
