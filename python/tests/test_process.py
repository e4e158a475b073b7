import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import gymnasium
import pytest
from conftest import MAIN, ROOT, TWO_BOXES

import yahtzee_sim


def children(pid):
    return set(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def wait_for_end(pid):
    for _ in range(2000):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z":
                return
        except (FileNotFoundError, ProcessLookupError):
            return
        time.sleep(0.01)
    pytest.fail("The Node process is still running.")


@pytest.mark.parametrize("killed", [False, True])
def test_close_ends_the_child_and_its_death_is_an_exception(killed):
    before = children(os.getpid())
    env = gymnasium.make("YahtzeeSim-v0")
    env.reset()
    (child,) = children(os.getpid()) - before
    os.kill(child, signal.SIGKILL) if killed else env.close()
    with pytest.raises(yahtzee_sim.YahtzeeSimError, match="code -9" if killed else "closed"):
        env.step(0)
    assert child not in children(os.getpid())
    env.close()


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_the_child_ends_with_its_parent_and_on_ctrl_c(ending):
    # A background job inherits an ignored SIGINT, and Python then sets no handler.
    program = """import signal, time, yahtzee_sim
signal.signal(signal.SIGINT, signal.default_int_handler)
def policy(obs, mask):
    print("playing", flush=True)
    time.sleep(60)
try: yahtzee_sim.evaluate(policy)
except KeyboardInterrupt: time.sleep(60)"""
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT / "python", stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"playing\n"
        (child,) = children(parent.pid)
        parent.send_signal(ending)
        wait_for_end(child)
        parent.kill()


def test_other_versions_are_refused_with_the_fix(tmp_path, monkeypatch):
    hello = '{"release":"9.0.0","protocol":1}'
    for script, found in [
        ("console.error('yahtzee-sim: Unknown command'); process.exit(2)", "an earlier release"),
        (f"process.stdout.write(new Uint8Array([{len(hello)},0,0,0,0,0,0,0])); console.log('{hello}')", "9.0.0"),
        ("console.log('Hello from something else')", "another program"),
    ]:
        (tmp_path / "other.js").write_text(script)
        monkeypatch.setenv("YAHTZEE_SIM", str(tmp_path / "other.js"))
        with pytest.raises(yahtzee_sim.YahtzeeSimError, match=f"is {found}.*init --gym"):
            yahtzee_sim.Solver()


def test_a_new_user_installs_the_packed_package_and_runs_the_starter(tmp_path):
    def run(*command, **env):
        return subprocess.run(command, cwd=tmp_path, env={**os.environ, **env}, capture_output=True, text=True)

    # Packing the last commit leaves the checkout's own build alone.
    tarball = run("npm", "pack", "--silent", f"git+{ROOT.as_uri()}").stdout.strip()
    assert run("npm", "install", "--global", "--prefix", "global", f"./{tarball}").returncode == 0
    told = run("global/bin/yahtzee-sim", "init", "--gym").stdout.split("Next:")[1].split()
    assert told[:2] + told[3:] == ["pip", "install", "python", "train.py"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--target", "site"]
    assert run(sys.executable, "-m", "pip", "install", told[2], *offline).returncode == 0
    assert (tmp_path / "site/yahtzee_sim/py.typed").exists()
    assert sorted(os.listdir(told[2])) == ["examples", "pyproject.toml", "setup.py", "yahtzee_sim"]

    (tmp_path / "node").symlink_to(shutil.which("node"))
    for path, message in [(tmp_path / "site", "needs Node"), (tmp_path, "not on the PATH")]:
        assert message in run(sys.executable, "train.py", PYTHONPATH="site", PATH=str(path)).stderr
    trained = run(sys.executable, "train.py", PYTHONPATH="site", PATH=f"{tmp_path}:{tmp_path}/global/bin")
    assert float(trained.stdout.split("It averages ")[1].split(",")[0]) > 150


@pytest.mark.parametrize(
    ("command", "least"),
    [
        ("imitate.py 300 yatzy", 170),
        ("plan.py 200", 240),
        # Perfect play has 37.34.
        (f"plan.py 100 {TWO_BOXES}", 37),
    ],
)
def test_the_examples_learn_in_a_few_steps(command, least):
    env = {**os.environ, "PYTHONPATH": str(ROOT / "python"), "YAHTZEE_SIM": str(MAIN)}
    printed = subprocess.check_output([sys.executable, *command.split()], cwd=ROOT / "python/examples", env=env)
    assert float(re.findall(rb"\d+\.\d+", printed.splitlines()[-1])[0]) > least
