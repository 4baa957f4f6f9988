"""Crontab lines, meaning what they mean to cron. APScheduler's own reading differs."""

from collections.abc import Iterable
from datetime import UTC, datetime

from cronsim import CronSim, CronSimError

NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}


def check(line: str) -> None:
    try:
        if len(NICKNAMES.get(line, line).split()) != 5:
            raise CronSimError("It needs minute, hour, day, month and weekday")
        next_time([line], datetime(2000, 1, 1, tzinfo=UTC))
    except (CronSimError, StopIteration) as error:
        raise ValueError(f"schedule {line!r}: {error or 'It never happens'}") from None


def next_time(lines: Iterable[str], after: datetime) -> datetime:
    """In the time zone of `after`."""
    return min(next(CronSim(NICKNAMES.get(line, line), after)) for line in lines)
