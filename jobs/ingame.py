"""Storing plays, and the weekly step that charts them."""

from typing import TYPE_CHECKING

import msgspec
from sqlite_utils import Database

from models.calendar import season_list
from models.ingame import reports
from models.ingame.reports import DEFAULT, Report
from store import ingame_models, plays, stamps

if TYPE_CHECKING:
    import pandas as pd

GAME_COLUMNS = (
    "game_id", "season", "week", "home_team", "away_team", "home_score", "away_score",
    "spread_line",
)  # fmt: skip


def store_plays(db: Database, rows: "pd.DataFrame") -> int:
    """Takes what `read_plays` gives. Returns how many games were new or changed."""
    rows = rows.astype(object).where(rows.notna(), None).rename(columns={"desc": "description"})
    headings = rows[list(GAME_COLUMNS)].to_numpy()
    cells = rows[list(plays.SOURCE_COLUMNS)].to_numpy()
    changed = 0
    with db.atomic():
        for places in rows.groupby("game_id").indices.values():
            game = dict(zip(GAME_COLUMNS, headings[places[-1]], strict=True))
            changed += plays.save_game(db, game, cells[places].tolist())
    return changed


def _update_model_results(db: Database) -> dict[str, Report]:
    """Returns the reports of the models in use. A change of model outdates every chart."""
    trained = {
        name: msgspec.json.decode(report, type=Report)
        for name, report in ingame_models.trained_reports(db).items()
    }
    in_use = reports.shipped_reports() | trained
    digest = stamps.digest(in_use, list(trained))
    if stamps.read(db, "ingame").get(stamps.ALL_SEASONS) != digest:
        with db.atomic():
            for name, report in in_use.items():
                results = msgspec.structs.asdict(report) | {
                    "origin": "trained" if name in trained else "shipped",
                    "fitted_on": season_list(report.fitted_on),
                    "trained_on": season_list(report.trained_on),
                    "importance": report.importance.items(),
                }
                ingame_models.save_results(db, name, results)
            plays.outdate_charts(db)
            stamps.write(db, "ingame", stamps.ALL_SEASONS, digest)
    return in_use


def score_plays(db: Database) -> int:
    """Chart the games whose plays, result, spread or model have changed; returns how many."""
    report = _update_model_results(db)[DEFAULT]
    if games := plays.games_to_chart(db):
        from jobs.ingame_charts import save_charts  # most runs have nothing to chart

        body = ingame_models.trained_body(db, DEFAULT) or reports.shipped_body(DEFAULT)
        save_charts(db, games, body, report.fitted_on)
    return len(games)
