"""What the docs say of the database. `python -m tests.documented` rewrites its reference."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "docs" / "tables.md"
TOPICS = {
    "games": "Games",
    "ratings": "Ratings",
    "ledger": "Forecasts",
    "record": "The record",
    "playoffs": "Standings and odds",
    "plays": "Plays",
    "operations": "Operations",
}
INTRODUCTION = """\
# Tables and views

Written from the comments in `store/schema/` by `make docs`. [Querying the database](database.md)
has the conventions and worked queries. `_sqlite_migrations` lists the versions applied.
"""


def sentence(text):
    return text.strip().rstrip(".") + "."


def reference():
    parts, bodies = [INTRODUCTION], {}
    for topic, title in TOPICS.items():
        parts.append(f"## {title}\n")
        sql = (ROOT / "store" / "schema" / f"{topic}.sql").read_text(encoding="utf-8")
        for kind, name, about, body in re.findall(
            r"CREATE (TABLE|VIEW) (\w+) (?:\(|AS) -- (.*?)\n(.*?)(?:\n\)|;\n)", sql, re.DOTALL
        ):
            body = bodies[name] = bodies[body.split()[3]] if body.startswith("SELECT *") else body
            columns = re.findall(r"^\s+([a-z_0-9]+)\b.*? -- (.*)", body, re.MULTILINE)
            rows = "".join(f"| `{column}` | {sentence(text)} |\n" for column, text in columns)
            parts.append(f"### `{name}`\n\n{kind.title()}. {sentence(about)}\n")
            parts.append(f"| column | meaning |\n|---|---|\n{rows}")
    return "\n".join(parts)


def documented_queries():
    text = (ROOT / "docs" / "database.md").read_text(encoding="utf-8")
    return re.findall(r"```sql\n(.*?)```", text, re.DOTALL)


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
