"""The folder that holds everything, and the moment at which a command began."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sqlite_utils import Database

    from jobs.config import Config

LOCK_SECONDS = 90.0  # longer than a first build

log = logging.getLogger("powerrank")


@dataclass(frozen=True)
class Home:
    """Every command gets one. Its imports wait until they are needed, to keep `--help` quick."""

    path: Path
    now: datetime
    began: float = field(default_factory=time.monotonic, compare=False)

    def clock(self) -> datetime:
        """`now`, and the time that the command has taken since."""
        return self.now + timedelta(seconds=time.monotonic() - self.began)

    @property
    def database_path(self) -> Path:
        return self.path / "powerrank.db"

    @property
    def site(self) -> Path:
        return self.path / "site"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def lock_path(self) -> Path:
        return self.path / "powerrank.lock"

    @property
    def demo_marker(self) -> Path:
        return self.path / "made-up-league.txt"

    def config(self) -> "Config":
        from jobs.config import load_config

        return load_config(self.path / "cron.yaml")

    @contextmanager
    def database(self, *, create: bool = False) -> Iterator["Database"]:
        from store.database import open_database

        is_new = create and not self.database_path.exists()
        with closing(open_database(self.database_path, create=create)) as db:
            if is_new:
                print(f"Created {self.database_path}")
            yield db

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Held by whatever writes, so that writers take turns."""
        from filelock import FileLock, Timeout

        from jobs.errors import UserError

        try:
            held = FileLock(self.lock_path).acquire(LOCK_SECONDS)
        except Timeout:
            raise UserError(f"another powerrank command is still working in {self.path}") from None
        except PermissionError:
            raise UserError(f"this command needs to write in {self.path}, and may not") from None
        with held:
            yield
