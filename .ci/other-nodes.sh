#!/usr/bin/env bash
# Runs the main commands under the lowest Node of each supported line and under the newest, and holds their CSVs to those
# of the Node on the PATH. 22.15 stands for the versions that refuse NULs in a socket's name.
set -euo pipefail
SUPPORTED="20.19.0 22.12.0 22.15.0 23.0.0 24.0.0 25.0.0 26.0.0 latest"
UNSUPPORTED="18.20.4 22.11.0"

main=$(cd "$(dirname "$0")/.." && pwd)/dist/cli/main.js
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/data YAHTZEE_SIM_CACHE=off

install_node() {
  npm install --silent --prefix "$work/node-$1" "node@$1"
  node=$work/node-$1/node_modules/node/bin/node
}

write_results() {
  "$node" "$main" bench --agent ./bot.ts ./bot.py greedy optimal --games 2000 --seed 7 --review --per-game --out "$1/bench"
  "$node" "$main" match --agent ./bot.ts ./twin.ts ./bot.py --games 200 --seed 7 --out "$1/match"
  "$node" "$main" exact --agent greedy --out "$1/exact"
}

node=node
node "$main" init
node "$main" init --python
cp bot.ts twin.ts
write_results own >/dev/null

for version in $SUPPORTED; do
  install_node "$version"
  echo "== Node $("$node" --version)"
  {
    "$node" "$main" --help
    "$node" "$main" check ./bot.ts ./bot.py
    write_results "$version"
  } >/dev/null 2>warnings
  # Such as that of a deprecation. Node 23.0 alone still warns when the loader of bots requires an ES module.
  [ "$version" != 23.0.0 ] || sed -i '/ES Module in require()\|--trace-warnings/d' warnings
  [ ! -s warnings ] || { cat warnings; exit 1; }
  for file in own/*/*.csv; do cmp "$file" "$version/${file#own/}"; done
  "$node" "$main" bench --agent greedy --games 1e6 --seed 7 --out "$version/main" | grep "^Games"
  "$node" "$main" replay --agent ./bot.ts --against ./bot.py --seed 7 --game 3 | grep "Total" >/dev/null
  "$node" "$main" advise 13446 --rolls-left 2 | grep "keep 4 4" >/dev/null

  # Ctrl-D while a bot moves. `script` gives the game a terminal.
  (sleep 2; printf 'f\nc\n\4'; sleep 3) | script -qec "$node $main play --bot ./bot.ts" /dev/null |
    grep "Your game is saved" >/dev/null

  # The two versions must see each other's lock on a folder.
  node "$main" bench --agent random --games 1e9 --threads 1 --out "$version/locked" >/dev/null 2>&1 &
  until [ -f "$version/locked/checkpoint.json" ]; do sleep 0.1; done
  { "$node" "$main" bench --agent greedy --out "$version/locked" --force 2>&1 || true; } | grep "Another run is writing" >/dev/null
  kill %% && wait || true
done

for version in $UNSUPPORTED; do
  install_node "$version"
  { "$node" "$main" --help 2>&1 || true; } | grep "This is Node $version"
done
echo "The main commands work under every Node that is supported."
