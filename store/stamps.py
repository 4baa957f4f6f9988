"""Which derived data is up to date: each step stamps a season with a digest of its inputs.

The step "games" holds a digest of each season's rows in `games`. A rebuild clears all stamps.
"""

import hashlib
from typing import Any

import msgspec
from sqlite_utils import Database

ALL_SEASONS = 0


def digest(*inputs: Any) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(inputs)).hexdigest()[:32]


def read(db: Database, step: str) -> dict[int, str]:
    """Each stamped season's digest, oldest first."""
    return dict(
        db.execute("SELECT season, digest FROM stamps WHERE step = ? ORDER BY season", [step])
    )


def write(db: Database, step: str, season: int, value: str) -> None:
    """Call it in the transaction that saves the step's rows."""
    db.execute("INSERT OR REPLACE INTO stamps VALUES (?, ?, ?)", [step, season, value])


def outdated(db: Database, step: str, first_season: int = 0) -> dict[int, str]:
    """For a step that reads one season's games alone: the seasons to redo, and their digests."""
    done = read(db, step)
    return {
        season: value
        for season, value in read(db, "games").items()
        if season >= first_season and done.get(season) != value
    }


def clear(db: Database) -> None:
    with db.atomic():
        db.execute("DELETE FROM stamps")
        db.execute("DELETE FROM checkpoints")
