"""Finds the yahtzee-sim command, and says what to do when it cannot be used."""

import os
import shutil
from pathlib import Path

from ._version import VERSION

VARIABLE = "YAHTZEE_SIM"
SCRIPT = Path("dist", "cli", "main.js")


class YahtzeeSimError(RuntimeError):
    """The yahtzee-sim command is missing, does not match this package, or has ended."""


def _nearby() -> Path | None:
    """The npm package that holds this folder, or the one in the project that we are run from."""
    here = Path.cwd()
    packages = [Path(__file__).parents[2], *(each / "node_modules" / "yahtzee-sim" for each in [here, *here.parents])]
    ours = (each for each in packages if (each / "python" / "yahtzee_sim").is_dir())
    return next((each / SCRIPT for each in ours if (each / SCRIPT).is_file()), None)


def _on_path() -> Path | str | None:
    """On Windows the command is a batch file beside its package. To kill that would leave Node running."""
    command = shutil.which("yahtzee-sim")
    script = command and Path(command).parent / "node_modules" / "yahtzee-sim" / SCRIPT
    return script if script and script.is_file() else command


def find_command() -> list[str]:
    node = shutil.which("node")
    if node is None:
        raise YahtzeeSimError(
            "yahtzee_sim needs Node on the PATH: 20.19 or a later 20, or 22.12 or later. "
            "Install it from https://nodejs.org."
        )
    chosen = os.environ.get(VARIABLE)
    found = chosen or _nearby() or _on_path()
    if chosen and not Path(chosen).is_file():
        raise YahtzeeSimError(f"{VARIABLE} is {chosen!r}, which is no file. Set it to the yahtzee-sim command's path.")
    if found is None:
        raise YahtzeeSimError(
            "The yahtzee-sim command is not on the PATH. Install the npm package with npm install -g, "
            f"or set {VARIABLE} to the command's path."
        )
    return [node, str(found)] if str(found).endswith(".js") else [str(found)]


def other_version(command: list[str], release: str) -> YahtzeeSimError:
    return YahtzeeSimError(
        f"This Python package belongs to yahtzee-sim {VERSION}, but {command[-1]} is {release}. Bring the npm package "
        "up to date, then run the pip install line that `yahtzee-sim init --gym` prints."
    )
