"""A Kalman filter in points over teams and quarterbacks, fed by past scores and closing lines."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta
from scipy.special import ndtr

from models import kalman
from models.games import Fixtures, Floats, Ints, Results, Texts
from models.interface import BaseParameters, Forecasts, Ratings
from models.kalman import Belief
from models.strengths import Strengths
from models.teams import CODES

LABEL = "Power"
SUMMARY = "Rates teams and quarterbacks in points, from earlier scores and earlier closing lines."
SEARCH = {"weekly_sd": (0.1, 3.0), "line_sd": (0.3, 10.0), "kept": (0.2, 1.0)}

TEAMS, SLOTS = len(CODES), 96
QB = TEAMS
LEVEL = QB + SLOTS
SIZE = LEVEL + 1


class Parameters(BaseParameters, frozen=True, kw_only=True):
    weekly_sd: Annotated[float, Meta(gt=0, le=10)]
    line_sd: Annotated[float, Meta(gt=0, le=100)]
    kept: Annotated[float, Meta(ge=0, le=1)]


@dataclass(frozen=True)
class State:
    parameters: Parameters
    season: int
    margins: Belief
    totals: Belief
    ids: list[str]
    team: Ints
    starts: Ints
    claim: Floats


class Quarterback(NamedTuple):
    qb_id: str
    team: str
    value: float  # points against the average usual starter
    sd: float
    starts: int
    usual: bool


def _each(team: float, quarterback: float, level: float) -> Floats:
    return np.repeat([team, quarterback, level], [TEAMS, SLOTS, 1])


def start(parameters: Parameters, season: int, previous: State | None) -> State:
    if previous is None:
        prior = np.diag(_each(25.0, 4.0, 4.0))
        margins, totals = Belief(_each(0, 0, 2.5), prior), Belief(_each(0, 0, 42.0), prior)
        none = np.zeros(SLOTS, dtype=np.int64)
        return State(parameters, season, margins, totals, [""] * SLOTS, none, none, np.zeros(SLOTS))
    kept, variance = _each(parameters.kept, 0.9, 1.0), _each(4.0, 1.0, 0.2)
    margins = kalman.drift(previous.margins, kept, variance)
    totals = kalman.drift(previous.totals, kept, variance)
    p = previous
    return State(parameters, season, margins, totals, p.ids, p.team, p.starts, p.claim / 2)


def _usual(state: State) -> Texts:
    usual = [""] * TEAMS
    for slot in np.argsort(state.claim):
        if state.ids[slot]:
            usual[state.team[slot]] = state.ids[slot]
    return np.array(usual)


def _sides(ids: list[str], teams: Ints, starters: Texts) -> Floats:
    rows = np.zeros((len(teams), SIZE))
    rows[np.arange(len(teams)), teams] = 1
    for row, starter in zip(rows, starters.tolist(), strict=True):
        if starter and starter in ids:
            row[QB + ids.index(starter)] = 1
    return rows


def _design(state: State, ids: list[str], f: Fixtures) -> tuple[Floats, Floats, Texts, Texts]:
    usual = _usual(state)
    home_qb = np.where(f.home_qb == "", usual[f.home], f.home_qb)
    away_qb = np.where(f.away_qb == "", usual[f.away], f.away_qb)
    home, away = _sides(ids, f.home, home_qb), _sides(ids, f.away, away_qb)
    margin, total = home - away, home + away
    margin[:, LEVEL], total[:, LEVEL] = ~f.neutral, 1
    return margin, total, home_qb, away_qb


def forecast(state: State, fixtures: Fixtures) -> Forecasts:
    margins, totals, home_qb, away_qb = _design(state, state.ids, fixtures)
    margin = margins @ state.margins.mean
    return Forecasts(ndtr(margin / 12.8), margin, totals @ state.totals.mean, home_qb, away_qb)


def update(state: State, results: Results) -> State:
    p, f = state.parameters, results.fixtures
    ids, team, starts = list(state.ids), state.team.copy(), state.starts.copy()
    claim, fresh = state.claim * 0.85, []
    for side, starter in zip([*f.home, *f.away], [*f.home_qb, *f.away_qb], strict=True):
        if starter:
            if starter not in ids:
                slot = int(np.argmin(claim))
                ids[slot], starts[slot] = str(starter), 0
                fresh.append(QB + slot)
            slot = ids.index(starter)
            team[slot] = side
            starts[slot] += 1
            claim[slot] += 1

    def learn(belief: Belief, design: Floats, scores: Floats, lines: Floats) -> Belief:
        belief = kalman.forget(belief, np.array(fresh, dtype=np.int64), -1.5, 4.0)
        values = np.concatenate([scores, lines])
        noise = np.repeat([13.3**2, p.line_sd**2], len(scores))
        known = ~np.isnan(values)
        belief = kalman.observe(belief, np.vstack([design] * 2)[known], values[known], noise[known])
        return kalman.drift(belief, _each(1, 1, 1), _each(p.weekly_sd**2, 0.02, 0.005))

    margin, total, _, _ = _design(state, ids, f)
    margins = learn(state.margins, margin, results.margin, results.lines.spread)
    totals = learn(state.totals, total, results.total, results.lines.total)
    return State(p, state.season, margins, totals, ids, team, starts, claim)


def strengths(state: State) -> Strengths:
    rows = _sides(state.ids, np.arange(TEAMS), _usual(state))
    teams = kalman.project(state.margins, rows - rows.mean(axis=0))
    home_edge = float(state.margins.mean[LEVEL])
    return Strengths(teams.mean, teams.covariance, home_edge, state.parameters.weekly_sd, 12.8)


def ratings(state: State) -> Ratings:
    teams = strengths(state)
    return Ratings(teams.mean, np.sqrt(np.diag(teams.covariance)))


def quarterbacks(state: State) -> list[Quarterback]:
    """Recent starters, best first."""
    usual = _usual(state).tolist()
    value, sd = state.margins.mean[QB:], np.sqrt(np.diag(state.margins.covariance))[QB:]
    listed = [
        Quarterback(
            qb_id,
            CODES[state.team[slot]],
            float(value[slot]),
            float(sd[slot]),
            int(state.starts[slot]),
            qb_id in usual,
        )
        for slot, qb_id in enumerate(state.ids)
        if qb_id
    ]
    return sorted(listed, key=lambda quarterback: -quarterback.value)
