import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from jobs.version import PACKAGES

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_and_runs_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
        packed = set(archive.namelist())
    sources = (p for name in PACKAGES for p in (ROOT / name).rglob("*.*") if p.suffix != ".pyc")
    assert {path.relative_to(ROOT).as_posix() for path in sources} <= packed
    words = "wp --down 1 --ydstogo 10 --yardline 75 --margin 0 --seconds-left 3000 --qtr 1"
    command = [sys.executable, "-m", "jobs", *words.split()]
    assert "for the offense" in subprocess.check_output(
        command, cwd=tmp_path / "installed", text=True
    )
