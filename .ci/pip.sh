#!/usr/bin/env bash
# Installs the Python package as a user does, with plain pip in a fresh venv, and trains MaskablePPO for a moment.
# python.sh runs this, with its own Python first on the PATH.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PIP_DISABLE_PIP_VERSION_CHECK=1 YAHTZEE_SIM=$root/dist/cli/main.js

python -m venv venv
venv/bin/pip install -q "$root/python"
venv/bin/python -c '
import yahtzee_sim
print("Installed alone, it scores", yahtzee_sim.evaluate(lambda obs, mask: 32 + mask[:, 32:].argmax(1), 100)["agents"][0]["mean"])'

# PyPI's PyTorch brings gigabytes of CUDA, so from here on the venv also sees our Python's own, which is for the CPU.
python -m venv --system-site-packages venv
venv/bin/pip install -q sb3-contrib
venv/bin/python "$root/.ci/maskable_ppo.py"
