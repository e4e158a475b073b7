import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from conftest import MAIN, ROOT, TWO_BOXES

import yahtzee_sim

SCRIPT = ROOT / "python/examples/from_rewards.py"
example = runpy.run_path(str(SCRIPT))


def trained(rules, games, seed=1):
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    envs = example["games_for"](games, rules)
    network = example["Network"](envs)
    example["train"](network, envs, games, seed)
    return network


def test_the_saved_policy_enters_a_match_and_is_never_overwritten(cli, monkeypatch):
    monkeypatch.setenv("YAHTZEE_SIM", str(MAIN))
    command = [sys.executable, SCRIPT, "30000", TWO_BOXES]
    printed = subprocess.check_output(command, text=True)
    assert "30,000 games: it expects" in printed

    told = [line.strip() for line in example["__doc__"].splitlines() if line.startswith("    ")]
    Path("learner.py").write_text("\n".join(told))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    match = cli(f"match --agent ./learner.py optimal --rules {TWO_BOXES} --games 2000 --seed 7 --threads 1")
    means = {agent["name"]: agent["mean"] for agent in match["agents"]}
    assert means["learner"] > means["optimal"] - 1

    saved = Path("policy.pt2").read_bytes()
    again = subprocess.run(command, capture_output=True, text=True)
    assert (again.returncode, Path("policy.pt2").read_bytes()) == (2, saved)
    assert "Give --out a new .pt2 file" in again.stderr


@pytest.mark.parametrize(
    "card",
    [
        {"extends": "basic", "dice": 2, "rolls": 1, "boxes": ["ones", "sixes", "chance"]},
        {"extends": "generala", "boxes": ["straight", "full-house", "poker"]},
        {"extends": "maxi-yatzy", "rolls": 4, "boxes": ["three-pairs", "chance"]},
        # Half of the points are in the bonus, which only the rewards tell of.
        {"extends": "yatzy", "dice": 3, "boxes": ["ones", "twos", "chance"], "upperThreshold": 5, "upperBonus": 30},
    ],
    ids=["one roll", "first-roll points", "six dice and four rolls", "bonus"],
)
def test_it_comes_near_perfect_play_on_small_cards(card):
    result = yahtzee_sim.evaluate(trained(card, 10_000), games=2000, rules=card, review=True)
    review = result["agents"][0]["review"]
    assert review["mean"] > 0.9 * review["optimalMean"]


def test_it_learns_from_exactly_the_games_asked_for(monkeypatch):
    turns, some_outputs = [], example["Network"].some_outputs

    def counting(network, cards, numbers):
        turns.append(len(cards))
        return some_outputs(network, cards, numbers)

    monkeypatch.setattr(example["Network"], "some_outputs", counting)
    trained({"extends": "basic", "boxes": ["chance"]}, 1001)
    assert sum(turns) == 1001


def test_a_seed_repeats_a_run():
    first, again, other = (trained("official", 20, seed).own for seed in (1, 1, 2))
    assert torch.equal(first, again)
    assert not torch.equal(first, other)
