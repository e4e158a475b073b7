import inspect
import subprocess
from pathlib import Path

import pytest
from conftest import MAIN, TWO_BOXES, commonest

import yahtzee_sim

VALUE = "export const value = (card, { params }) => (params.box ?? 17) * card.open.length - card.upperNeeded / 2;"


def served(name, text):
    header = f"import os, time\nimport numpy as np\nfrom yahtzee_sim import serve\n{inspect.getsource(commonest)}"
    Path(name).write_text(f"{header}\n{text}\n")


@pytest.fixture(autouse=True)
def bots(cli):
    served("policy.py", "serve(policy=commonest)")
    served("value.py", "serve(value=lambda cards, box=17: box * cards.open.sum(1) - cards.upper_needed / 2)")
    Path("value.mjs").write_text(VALUE)


@pytest.mark.parametrize("rules", ["official", "sixteen-box"])
def test_a_served_policy_plays_the_games_of_evaluate(cli, rules):
    cli(f"bench --agent ./policy.py --games 9000 --seed 7 --rules {rules} --review --per-game --out bench")
    yahtzee_sim.evaluate(commonest, 9000, 7, rules, review=True, out="ours", per_game=True)
    for name in ["games.csv", "leaks.csv"]:
        assert Path("ours", name).read_text() == Path("bench", name).read_text()


@pytest.mark.parametrize(
    ("python", "module", "command"),
    [
        ("policy.py", "commonest.mjs", "match --agent {} greedy --games 500 --seed 7"),
        ("policy.py", "commonest.mjs", "match --agent {} ./value.py ./commonest.mjs --games 100 --seed 7"),
        ("value.py:box=15", "value.mjs:box=15", "bench --agent {} --games 500 --seed 7"),
        ("value.py", "value.mjs", "exact --agent {}"),
    ],
)
def test_a_served_file_gets_what_the_same_module_gets(cli, python, module, command):
    ours, theirs = (cli(command.format(f"bot=./{file}"))["agents"] for file in (python, module))
    assert [agent["distribution"] for agent in ours] == [agent["distribution"] for agent in theirs]


def test_it_is_checked_gets_tips_and_sits_at_the_table(cli):
    assert subprocess.run(["node", MAIN, "check", "./policy.py", "./value.py"], capture_output=True).returncode == 0
    tips = f"tips --count 1 --games 500 --seed 7 --rules {TWO_BOXES}"
    ours, theirs = (cli(f"{tips} --agent ./{file}") for file in ("policy.py", "commonest.mjs"))
    assert ours["tips"] == theirs["tips"] != []
    play = ["node", MAIN, "play", "--bot", "./policy.py", "--rules", TWO_BOXES, "--seed", "7"]
    python, module = (
        subprocess.check_output([*play[:4], f"bot=./{file}", *play[5:]], input=b"sixes\nchance\n")
        for file in ("policy.py", "commonest.mjs")
    )
    assert b"bot" in python
    assert python.split(b"wins")[0] == module.split(b"wins")[0]


@pytest.mark.parametrize(
    ("policy", "kind", "words"),
    [
        ("1 / 0", "throws", "ZeroDivisionError"),
        ("time.sleep(60)", "timeout", ""),
        ("np.full(len(obs), 44)", "illegal-move", "already filled"),
        ("np.zeros(len(obs) + 1, int)", "throws", "policy must return"),
    ],
)
def test_a_failure_is_that_of_any_process(cli, policy, kind, words):
    served("bad.py", f"serve(policy=lambda obs, mask: {policy})")
    seconds = 0.3 if kind == "timeout" else 20
    bad, greedy = cli(f"bench --agent ./bad.py greedy --games 20 --move-timeout {seconds}", check=False)["agents"]
    assert (bad["failure"]["kind"], bad["failure"]["game"], greedy["mean"] > 100) == (kind, 1, True)
    assert words in str(bad["failure"])


def test_what_a_policy_prints_does_not_spoil_its_answers(cli):
    served("loud.py", "serve(policy=lambda obs, mask: print('thinking') or commonest(obs, mask))")
    loud, quiet = cli("bench --agent ./loud.py ./policy.py --games 50")["agents"]
    assert loud["distribution"] == quiet["distribution"]
