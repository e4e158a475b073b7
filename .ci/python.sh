#!/usr/bin/env bash
# Lints, type-checks and tests the Python code, with tools from conda-forge. It needs micromamba and a build.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=${PYTHON_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/yahtzee-sim-python}
if [ ! -x "$tools/bin/pytest" ]; then
  micromamba create -y -q -p "$tools" -c conda-forge python=3.11 gymnasium stable-baselines3 pytorch-cpu pytest ruff mypy \
    pandas pip setuptools
fi
export PATH=$tools/bin:$PATH

ruff check .
ruff format --check .
mypy --strict python/yahtzee_sim python/examples
mypy --strict examples/starter.py
pytest -q python
bash .ci/pip.sh
