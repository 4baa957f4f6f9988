"""Save the regression's study for the site. It takes finished seasons, so it is redone yearly."""

import json

from sqlite_utils import Database

from jobs.config import Config
from jobs.seasons import load_season
from store import games, stamps
from store.database import replace_rows

SEASONS = 16


def update_study(db: Database, config: Config) -> None:
    latest, parameters = games.latest_result(db), config.parameters("regression")
    last = latest["season"] - (latest["game_type"] != "SB") if latest else 0
    seasons = {
        year: d for year, d in stamps.read(db, "games").items() if 0 <= last - year < SEASONS
    }
    digest = stamps.digest(seasons, parameters)
    if seasons and stamps.read(db, "study").get(stamps.ALL_SEASONS) != digest:
        from models.regression_report import report

        tables = report(
            [load_season(db, y) for y in seasons], min(seasons), max(seasons), parameters
        )
        with db.atomic():
            replace_rows(db, "reports", [{"tables": json.dumps(tables)}], report="regression")
            stamps.write(db, "study", stamps.ALL_SEASONS, digest)
