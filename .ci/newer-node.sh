#!/usr/bin/env bash
# Runs the main commands under the newest Node, and holds their CSVs to those of the Node on the PATH.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work/data
npm install --silent --prefix "$work/newest" node@latest
older() { node "$root/dist/cli/main.js" "$@"; }
newer() { "$work/newest/node_modules/node/bin/node" "$root/dist/cli/main.js" "$@"; }

newer init
newer init --python
newer check ./bot.ts ./bot.py 2>warnings
# Such as that of a deprecation.
[ ! -s warnings ] || { cat warnings; exit 1; }
cp bot.ts twin.ts
for which in older newer; do
  $which bench --agent ./bot.ts ./bot.py greedy optimal --games 2000 --seed 7 --review --per-game --out $which/bench
  $which match --agent ./bot.ts ./twin.ts ./bot.py --games 200 --seed 7 --out $which/match
  $which exact --agent greedy --out $which/exact
done >/dev/null
for file in older/*/*.csv; do cmp "$file" "newer/${file#older/}"; done
newer replay --agent ./bot.ts --against ./bot.py --seed 7 --game 3 | grep "Total"
newer advise 13446 --rolls-left 2 | grep "keep 4 4"

# Ctrl-D while a bot moves. `script` gives the game a terminal.
(sleep 2; printf 'f\nc\n\4'; sleep 6) |
  script -qec "$work/newest/node_modules/node/bin/node $root/dist/cli/main.js play --bot ./bot.ts" /dev/null |
  grep "Your game is saved"

# The two versions must see each other's lock on a folder.
node "$root/dist/cli/main.js" bench --agent random --games 1e9 --threads 1 --out locked >/dev/null 2>&1 &
until [ -f locked/checkpoint.json ]; do sleep 0.1; done
{ newer bench --agent greedy --out locked --force 2>&1 || true; } | grep "Another run is writing"
kill %% && wait || true
echo "The main commands work under the newest Node."
