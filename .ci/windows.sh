#!/usr/bin/env bash
# Installs the packed package under the Windows builds of Node and Python, in Wine, and runs windows.js there.
# It needs wine, micromamba and a build. With --tests it then also builds the last commit there, and runs npm test.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8
# This ends the processes of our own prefix, and no others.
trap 'wineserver -k && wineserver -w || true; rm -rf "$work"' EXIT
cd "$work"

# Node for Windows cannot use a Unix pipe as a standard stream.
windows() {
  local code=0
  timeout 1200 wine "$@" </dev/null >"$work/log" 2>&1 || code=$?
  cat "$work/log"
  return $code
}

windows winecfg -v win10
drive=$WINEPREFIX/drive_c
CONDA_OVERRIDE_WIN=10 micromamba create -y -q -p "$drive/tools" --platform win-64 -c conda-forge nodejs=22 python=3.11
export WINEPATH='C:\tools;C:\tools\Library\bin'

# Whatever comes from a registry is fetched out here, and installed in there from the disk.
# A copy is packed, since npm would build the checkout again.
mkdir package
cp -r "$root"/{package.json,README.md,CHANGELOG.md,dist,docs,examples,python} package
(cd package && npm pkg delete scripts && npm pack --silent >/dev/null && mv ./*.tgz "$drive/package.tgz")
npm install --silent --global --prefix "$work/linux" --cache "$drive/npm-cache" "$drive/package.tgz"
npm install --silent --global --prefix "$work/fetched" --cache "$drive/npm-cache" --os win32 "$drive/package.tgz"
python3 -m venv venv
# NumPy 2 crashes in Wine 8.
venv/bin/pip download -q --disable-pip-version-check --dest "$drive/wheels" \
  --platform win_amd64 --python-version 3.11 --only-binary :all: setuptools 'numpy<2' gymnasium

registry=$(npm config get registry)
prefix='C:\Program Files\npm für Zoë'
windows cmd /c npm install --global --offline --no-audit --no-fund --cache 'C:\npm-cache' --registry "$registry" \
  --prefix "$prefix" 'C:\package.tgz'

folder="Zoë's dés (1)"
mkdir "$folder" "$drive/$folder"
cd "$work/$folder"
PATH=$work/linux/bin:$work/venv/bin:$PATH XDG_DATA_HOME=$work/data \
  node "$root/.ci/windows.js" "$work/linux/lib/node_modules/yahtzee-sim" >/dev/null
cd "$drive/$folder"
WINEPATH="$WINEPATH;$prefix" PIP_NO_INDEX=1 PIP_FIND_LINKS='C:\wheels' \
  windows node "Z:$root/.ci/windows.js" "$prefix\\node_modules\\yahtzee-sim"

cd "$work/$folder"
find . -name '*.csv' -print0 | xargs -0 -I {} cmp {} "$drive/$folder/{}"
echo "Windows wrote the same $(find . -name '*.csv' | wc -l) CSVs as Linux."

[ "${1:-}" = --tests ] || exit 0
# The compiler and the bundler need a library that Wine 8 lacks. This one passes its only function on.
printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/random.def"
ld -m i386pep --shared -e 0 "$work/random.def" -o "$drive/windows/system32/bcryptprimitives.dll"
# Wine 8 fails a connection that is told to keep alive before it opens, as each one of fetch is.
echo 'require("node:net").Socket.prototype.setKeepAlive = function () { return this; };' >"$drive/no-keep-alive.cjs"
export NODE_OPTIONS='--require C:/no-keep-alive.cjs'
git clone -q "$root" "$drive/my clone"
cd "$drive/my clone"
NODE_OPTIONS='' npm ci --silent --os win32 --ignore-scripts
# These are the scripts `build` and `test`, which npm would start through batch files.
windows node scripts/build.js
windows node node_modules/vitest/vitest.mjs run '--tagsFilter=!slow'
