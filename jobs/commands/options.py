"""Options and output that several commands share."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

import click

from models.calendar import FIRST_SEASON

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class SeasonRange(click.ParamType):  # type: ignore[type-arg]
    """2023, 2015-2025 or 2015-25, as a range."""

    name = "seasons"

    def convert(self, value: Any, param: Any, ctx: Any) -> range:
        if isinstance(value, range):
            return value
        if found := re.fullmatch(r"(\d{4})(?:\s*(?:[-–:]|\.\.)\s*(\d{4}|\d\d))?", value.strip()):
            first, end = int(found[1]), found[2] or found[1]
            last = int(end) if len(end) == 4 else first + (int(end) - first) % 100
            if FIRST_SEASON <= first <= last <= first + 90:
                return range(first, last + 1)
        return self.fail(
            f"{value!r} is not a season or range from {FIRST_SEASON} on, as in 2015-2025"
        )


def echo_json(answer: Any) -> None:
    click.echo(json.dumps(answer, indent=2, ensure_ascii=False, allow_nan=False))


def echo_table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Cells are printed as given, and all columns but the first are aligned right."""
    from tabulate import tabulate

    table = list(rows)
    alignment = ["left"] + ["right"] * (len(headings) - 1) if table else None
    click.echo(tabulate(table, headings, disable_numparse=True, colalign=alignment))


def shown(value: float | None, form: str) -> str:
    return "" if value is None else format(value, form)
