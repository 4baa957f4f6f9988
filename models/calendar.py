"""How an NFL season is laid out."""

from datetime import date

FIRST_SEASON = 1970  # before the merger, season and teams do not identify a game
PLAYOFF_ROUNDS = ("WC", "DIV", "CON", "SB")


def season_of(day: date) -> int:
    """January's and February's games belong to the season before."""
    return day.year if day.month >= 3 else day.year - 1


def last_regular_week(season: int) -> int:
    if season >= 2021 or season == 1993:
        return 18
    if season >= 1990 or season == 1982:  # the 1982 strike left a gap in the week numbers
        return 17
    return 16 if season >= 1978 else 14


def playoff_week(season: int, game_type: str) -> int:
    has_wild_card_round = season >= 1978
    return last_regular_week(season) + PLAYOFF_ROUNDS.index(game_type) + has_wild_card_round
