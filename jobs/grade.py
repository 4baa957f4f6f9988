"""The headline record. Counts and means are views; this adds what needs statistics."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from itertools import groupby

import numpy as np
from sqlite_utils import Database

from jobs.seasons import load_season
from models import comparison, scoring
from models.games import Floats
from models.interface import Forecasts
from models.registry import MODELS
from store import games, ledger, record, stamps
from store.database import Row, replace_rows

BACKTEST_SEASONS = 12  # the latest ones: older football says little about today's models
REPORT_SEASONS = 16


def grade(db: Database) -> None:
    latest = games.latest_result(db)
    if latest is None:
        return
    rated = [stamps.read(db, f"model:{name}") for name in MODELS]
    for kind, first_season, inputs in (
        ("backtest", latest["season"] - BACKTEST_SEASONS + 1, rated),
        ("live", 0, [stamps.read(db, "games"), ledger.last_entries(db)]),
    ):
        digest = stamps.digest(inputs)
        if stamps.read(db, f"grade:{kind}").get(stamps.ALL_SEASONS) != digest:
            with db.atomic():
                _save_comparisons(db, kind, record.graded_forecasts(db, kind, first_season))
                _save_betting(db, kind, record.betting_totals(db, kind, first_season))
                stamps.write(db, f"grade:{kind}", stamps.ALL_SEASONS, digest)
    _save_report(db, latest["season"] - (latest["game_type"] != "SB"))


def season_list(seasons: Iterable[int]) -> str:
    """As in 2015–2019, 2022."""
    numbered = enumerate(sorted(set(seasons)))
    runs = ([s for _, s in run] for _, run in groupby(numbered, lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _save_comparisons(db: Database, kind: str, graded: list[Row]) -> None:
    in_sample = {row["season"] for row in graded if row["in_sample"]}
    by_model: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in graded:
        if row["season"] not in in_sample:
            by_model[row["model"]][row["game_id"]] = row
    models = [name for name in (*MODELS, "market") if name in by_model]
    pickers = sorted(name for name in by_model if name.startswith("pick:"))
    scores, running = [], []
    for cohort, members in {"models": models, **{p: [p, *models] for p in pickers}}.items():
        owners = members if cohort == "models" else [cohort]
        played = dict(sorted({k: r for name in owners for k, r in by_model[name].items()}.items()))
        forecasts = {
            name: Forecasts(
                home_win_prob=_column(by_model[name], played, "home_win_prob"),
                home_margin=_column(by_model[name], played, "home_margin"),
                total=_column(by_model[name], played, "total"),
            )
            for name in members
        }
        home, away = (_column(played, played, side) for side in ("home_score", "away_score"))
        seasons = season_list(row["season"] for row in played.values())
        scores += [
            {"cohort": cohort, "seasons": seasons, **asdict(score)}
            for score in comparison.compare(forecasts, home - away, home + away)
        ]
        for name, points in comparison.points_against_market(forecasts, home - away).items():
            if name in owners:
                running += _running_score(name, played.values(), points)
    replace_rows(db, "comparisons", scores, kind=kind)
    replace_rows(db, "running_scores", running, kind=kind)


def _column(rows: dict[str, Row], game_ids: Iterable[str], name: str) -> Floats:
    return np.array([rows.get(game_id, {}).get(name) for game_id in game_ids], dtype=np.float64)


def _running_score(name: str, played: Iterable[Row], points: Floats) -> list[Row]:
    after_week = {
        (game["season"], game["week"]): so_far
        for game, gain, so_far in zip(played, points, np.nancumsum(points).tolist(), strict=True)
        if not np.isnan(gain)
    }
    return [
        {"model": name, "season": season, "week": week, "points": so_far}
        for (season, week), so_far in after_week.items()
    ]


def _save_betting(db: Database, kind: str, totals: list[Row]) -> None:
    for row in totals:
        row["seasons"] = season_list(map(int, row["seasons"].split(",")))
        interval = scoring.wilson_interval(row["wins"], row["losses"])
        row["win_rate_low"], row["win_rate_high"] = interval
    replace_rows(db, "betting_totals", totals, kind=kind)


def _save_report(db: Database, last: int) -> None:
    """On finished seasons, so that it is redone once a year."""
    stored = stamps.read(db, "games")
    seasons = {year: stored[year] for year in stored if last - REPORT_SEASONS < year <= last}
    digest = stamps.digest(seasons)
    if seasons and stamps.read(db, "report").get(stamps.ALL_SEASONS) != digest:
        from models.regression_report import report

        tables = report([load_season(db, year) for year in seasons], min(seasons), max(seasons))
        with db.atomic():
            replace_rows(db, "reports", [{"tables": json.dumps(tables)}], report="regression")
            stamps.write(db, "report", stamps.ALL_SEASONS, digest)
