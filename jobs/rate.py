"""Walk each model through the seasons whose inputs changed, and save ratings and forecasts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import msgspec
import numpy as np
from sqlite_utils import Database

from jobs import rating_rows
from jobs.config import Config
from jobs.seasons import load_season
from jobs.starters import with_named_starters
from jobs.version import program_digest
from models import leans, market
from models.games import Bools, Lines, Season
from models.interface import Forecasts, Model
from models.registry import MODELS
from models.walk import SeasonWalk, walk
from store import checkpoints, games, ledger, stamps
from store.database import Row, replace_rows


@dataclass(frozen=True)
class Rated:
    walk: SeasonWalk
    calibration: leans.Calibration  # from earlier seasons
    model: Model

    def lean(
        self, forecasts: Forecasts, lines: Lines, playoff: Bools, at: Lines | None = None
    ) -> leans.Leans:
        own = getattr(self.model, "over_prob", None)
        over_prob = own(self.walk.states[0], forecasts, lines) if own else None
        return leans.leans(
            self.calibration, forecasts, lines, at, playoff=playoff, over_prob=over_prob
        )


def rate(db: Database, config: Config) -> None:
    with db.atomic():
        for name in ledger.model_names(db) - {*MODELS, "market"}:  # dropped by an upgrade
            for year in stamps.read(db, "games"):
                _save(db, name, year, [], [], [])
        replace_rows(db, "models", rating_rows.models(config))
    load = cache(partial(_season_as_expected, db, config))
    for year, digest in stamps.outdated(db, "lines").items():
        season = load_season(db, year)
        forecasts = rating_rows.forecasts(db, season, market.forecast(season.games.lines))
        with db.atomic():
            ledger.save_derived(db, "market", year, forecasts)
            replace_rows(db, "team_form", rating_rows.form(season), season=year)
            stamps.write(db, "lines", year, digest)
    for name in MODELS:
        with db.atomic():
            _rate_model(db, config, name, load)


def replay_season(db: Database, config: Config, name: str, year: int) -> Rated | None:
    """One stored season of a model, from its checkpoint; None if the model starts later."""
    load = partial(_season_as_expected, db, config)
    return next(
        (r for r in _resume(db, config, name, year, load) if r.walk.season.year == year), None
    )


def _season_as_expected(db: Database, config: Config, year: int) -> Season:
    return with_named_starters(db, load_season(db, year), config.quarterbacks)


def _start_digests(db: Database, config: Config, name: str) -> dict[int, str]:
    """For each season, a digest of all that the model's state at its start depends on."""
    digests, so_far = {}, stamps.digest(program_digest(), config.parameters(name))
    for year, games_digest in stamps.read(db, "games").items():
        digests[year] = so_far = stamps.digest(so_far, year)
        so_far = stamps.digest(so_far, games_digest)
    return digests


def _rate_model(db: Database, config: Config, name: str, load: Callable[[int], Season]) -> None:
    starts, step = _start_digests(db, config, name), f"model:{name}"
    unfinished = games.unfinished_seasons(db)
    wanted = {
        year: stamps.digest(starts[year], digest, config.quarterbacks if year in unfinished else {})
        for year, digest in stamps.read(db, "games").items()
    }
    done = stamps.read(db, step)
    outdated = [year for year in wanted if done.get(year) != wanted[year]]
    if not outdated:
        return
    for year in outdated:
        _save(db, name, year, [], [], [])  # for a season that the model now skips
        stamps.write(db, step, year, wanted[year])
    for rated in _resume(db, config, name, outdated[0], load):
        year = rated.walk.season.year
        if year in outdated:
            _save(db, name, year, *_rows(db, rated))
        if year in list(wanted)[-checkpoints.KEPT :]:
            saved = _encode((rated.walk.states[0], rated.calibration))
            checkpoints.save(db, name, year, starts[year], saved)


def _rows(db: Database, rated: Rated) -> tuple[list[Row], list[Row], list[Row]]:
    season, forecasts = rated.walk.season, rated.walk.forecasts
    leaning = rated.lean(forecasts, season.games.lines, season.games.fixtures.playoff)
    return (
        rating_rows.forecasts(db, season, forecasts, leaning),
        rating_rows.ratings(rated.model, rated.walk),
        rating_rows.quarterbacks(db, rated.model, rated.walk),
    )


def _save(
    db: Database,
    name: str,
    year: int,
    forecasts: list[Row],
    ratings: list[Row],
    starters: list[Row],
) -> None:
    ledger.save_derived(db, name, year, forecasts)
    replace_rows(db, "ratings", ratings, model=name, season=year)
    replace_rows(db, "quarterbacks", starters, model=name, season=year)


def _resume(
    db: Database, config: Config, name: str, needed: int, load: Callable[[int], Season]
) -> Iterator[Rated]:
    """Every season from the last valid checkpoint at or before `needed`, or from the first."""
    model, starts = MODELS[name], _start_digests(db, config, name)
    first, state, calibration = 0, None, leans.start()
    usable = {year: digest for year, digest in starts.items() if year <= needed}
    if checkpoint := checkpoints.last_valid(db, name, usable):
        first = checkpoint[0]
        state, calibration = _decode(checkpoint[1], model.State)
    seasons = (load(year) for year in starts if year >= first)
    for walked in walk(model, config.parameters(name), seasons, state):
        yield Rated(walked, calibration, model)
        calibration = leans.learn(calibration, walked.forecasts, walked.season.games)


def _encode(saved: tuple[Any, leans.Calibration]) -> bytes:
    def plain(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        return value.dtype.str, value.shape, value.tobytes()

    return msgspec.msgpack.encode(saved, enc_hook=plain)


def _decode(saved: bytes, state_type: Any) -> Any:
    def array(_: type, parts: Any) -> Any:
        dtype, shape, buffer = parts
        return np.frombuffer(buffer, dtype).reshape(shape).copy()

    return msgspec.msgpack.decode(saved, type=tuple[state_type, leans.Calibration], dec_hook=array)
