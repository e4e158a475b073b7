import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
MAIN = ROOT / "dist/cli/main.js"
TWO_BOXES = ROOT / "examples/rules/two-boxes.jsonc"

# Keeps the commonest face, then takes the first box that pays most.
COMMONEST = """export default () => ({ decide({ dice, rollsLeft, choices }) {
  const count = (face) => dice.filter((die) => die === face).length;
  const face = [1, 2, 3, 4, 5, 6].reduce((best, each) => (count(each) > count(best) ? each : best));
  if (rollsLeft > 0) return { keep: dice.filter((die) => die === face) };
  return { score: choices.reduce((best, each) => (each.points > best.points ? each : best)).category };
} });"""


def commonest(obs, mask):
    """The same policy, from the documented layout."""
    boxes = mask.shape[1] - 32
    dice = obs[:, :30].reshape(-1, 5, 6).argmax(2)
    keep = (dice == obs[:, 30:36].argmax(1)[:, None]) @ 2 ** np.arange(5)
    box = np.where(mask[:, 32:], obs[:, 39 + boxes : 39 + 2 * boxes], -1).argmax(1)
    return np.where(obs[:, 36] == 1, 32 + box, keep)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("commonest.mjs").write_text(COMMONEST)
    # For the files that the command starts.
    monkeypatch.setenv("PYTHONPATH", f"{ROOT}/python:{ROOT}/python/tests")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def run(line, check=True):
        return json.loads(
            subprocess.run(["node", MAIN, *line.split(), "--json"], capture_output=True, check=check).stdout
        )

    return run
