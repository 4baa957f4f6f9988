import click

from jobs.demo.build import build_demo
from jobs.home import Home


@click.command()
@click.pass_obj
def command(home: Home) -> None:
    """Run the job for a few weeks of a made-up league, in demo/ under the home."""
    click.echo("Playing four weeks of a made-up league…")
    demo = build_demo(home.path / "demo")
    click.echo(f"Open {demo.site / 'index.html'}")
