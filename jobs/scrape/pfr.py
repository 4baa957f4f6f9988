"""Pro Football Reference's season page, its CSV export and its workbook."""

import re
from dataclasses import replace

from jobs.scrape import values
from jobs.scrape.rows import (
    SCORE,
    SourceGame,
    checked_games,
    records,
    turned_around,
    week_or_round,
)
from jobs.scrape.tables import Document, Table
from models.teams import find_team

SIGNATURES = (
    ("week_num", "winner", "loser"),
    ("week_num", "visitor_team", "home_team"),  # before a season starts
    ("week", "winner_tie", "loser_tie"),
    ("week", "vistm", "hometm"),
)
NAMES = {
    "week": ("week_num", "week"),
    "date": ("game_date", "date", "boxscore_word"),
    "time": ("gametime", "time"),
    "first": ("winner", "visitor_team", "winner_tie", "vistm"),
    "second": ("loser", "home_team", "loser_tie", "hometm"),
    "first_score": ("pts_win", "pts_vis", "ptsw", "pts"),
    "second_score": ("pts_lose", "pts_opp", "ptsl", "pts"),
    "location": ("game_location",),
}
LOCATION = values.one_of({"@": "away", "at": "away", "n": "neutral"})


def read_pfr(document: Document, season: int | None = None) -> list[SourceGame] | None:
    found = document.table(*SIGNATURES)
    if found is None:
        return None
    visitor_first = bool({"visitor_team", "vistm"} & set(found.header))
    table = _with_our_names(found)
    table.require("date", *([] if visitor_first else ["location", "first_score", "second_score"]))
    labels = table.column("week", str.casefold)
    has_teams = table.column("first", bool)
    table = table.where(
        [
            not (label or "").startswith(("pre", "week")) and bool(label or has_team)
            for label, has_team in zip(labels, has_teams, strict=True)
        ]
    )
    if title := re.search(r"<title>\s*(\d{4}) NFL", document.text):
        season = int(title[1])
    games = records(
        week=table.column("week", week_or_round),
        gameday=values.dates(table, "date", season),
        gametime=table.column("time", values.clock_time),
        home_team=table.column("first", find_team),
        away_team=table.column("second", find_team),
        home_score=table.column("first_score", SCORE),
        away_score=table.column("second_score", SCORE),
    )
    for index, location in enumerate(table.column("location", LOCATION)):
        games[index]["neutral"] = location == "neutral" or None
        if visitor_first or location == "away":
            games[index] = turned_around(games[index])
    return checked_games("pfr", table, games)


def _with_our_names(table: Table) -> Table:
    unclaimed, header = list(table.header), [""] * len(table.header)
    for name, spellings in NAMES.items():
        if spelling := next((s for s in spellings if s in unclaimed), None):
            position = unclaimed.index(spelling)
            header[position], unclaimed[position] = name, ""
    # Exports leave two columns without a heading: the "@", and before a season the date.
    for position, name in enumerate(header):
        is_marks = any(row[position].strip() == "@" for row in table.rows)
        between_teams = header[position - 1] == "first" and "second" in header[position:][:2]
        if not name and "location" not in header and (is_marks or between_teams):
            header[position] = "location"
    if "date" not in header and (before := header.index("first") - 1) > 0 and not header[before]:
        header[before] = "date"
    return replace(table, header=header)
