"""Standings, tiebreaks and simulated seasons, for the league of eight divisions."""
