// Runs the guides' main commands as a user types them, in the working folder. windows.sh runs this on both systems, and
// compares the CSVs. Its argument is the folder of the installed package.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const MAIN = join(process.argv[2], "dist/cli/main.js");
const PATIENCE_MS = 180_000;

function type(line, { code = 0, input = "" } = {}) {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(line, { shell: true, input, encoding: "utf8", timeout: PATIENCE_MS });
  console.log(`${((performance.now() - began) / 1000).toFixed(1).padStart(5)} s  ${line.replace(MAIN, "…")}`);
  assert.equal(status, code, stdout + stderr);
  return stdout + stderr;
}

// Wine's cmd cannot follow the batch file that npm writes for a command.
const run = (line, options) => type(`node "${MAIN}" ${line}`, options);
const read = (path) => readFileSync(path, "utf8");

async function until(condition) {
  for (const began = Date.now(); !condition(); await sleep(50))
    assert(Date.now() - began < PATIENCE_MS, `${condition}`);
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function guides() {
  const [printedCheck] = /(?<=yahtzee-sim )check .*/.exec(run('init "class/Zoë B"'));
  assert.match(run(printedCheck), /passed/);
  run("init class/bo --value");
  run("init class/cy --python");
  const bot = '"./class/Zoë B/bot.ts"';
  assert.match(run("bench --agent greedy --games 1e6 --seed 7 --out main"), /214\.44/);
  run('bench --agent class --games 300 --seed 7 --review --per-game --per-move --per-agent --out "week ①"');
  run(`tips --agent ${bot} --count 1 --games 200 --seed 7 --rules small.json --out better`);
  run(
    `match --agent better/bot.ts tactical "exec:python class/cy/bot.py" --games 30 --seed 7 --rules small.json --out match`,
  );
  run(`tune --agent ${bot} --param enough=10..50:int --games 500 --seed 7 --rules small.json --out tuned`);
  run("exact --agent optimal greedy --rules small.json --out exact");
  run("bench --agent greedy --games 1000 --seed 8 --out again");
  run("compare main again --out compared");
  assert.match(run(`replay --agent ${bot} --seed 7 --game 12`), /Total/);
  assert.match(run("advise 13446 --rolls-left 2"), /keep 4 4/);
  run("odds --open sixes,ls,yahtzee,chance --upper 48 --total 130 --out odds");
  assert.match(run("play --name Zoë --rules small.json --seed 7", { input: "chance\n" }), /Your game is saved/);
  run("play --resume", { input: "sixes\nfull house\n" });
  assert.match(run("review"), /Zoë/);
  run("web --out page.html");
}

function python() {
  const [printedInstall] = /pip install .*/.exec(run("init gym --gym"));
  type(`python -m ensurepip`);
  type(`python -m ${printedInstall} --no-compile`);
  writeFileSync(
    "agent.py",
    `import sys, yahtzee_sim
def policy(obs, mask): return 32 + mask[:, 32:].argmax(1)
if sys.argv[1:]: yahtzee_sim.evaluate(policy, 200, out="évalué")
else: yahtzee_sim.serve(policy=policy)`,
  );
  type(`python agent.py evaluate`);
  run("bench --agent policy=agent.py --games 200 --seed 7 --out served");
  assert.equal(read("served/distribution.csv"), read("évalué/distribution.csv"));
}

/** The bot stalls in game 31 while the file `stall` says so, and notes its process there. */
const STALLING = `import { appendFileSync, readFileSync } from "node:fs";
export default () => ({ decide({ game, choices }) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 12);
  if (game === 31 && readFileSync("stall", "utf8")) {
    appendFileSync("stall", " " + process.pid);
    for (;;);
  }
  return { score: choices[0].category };
} });`;
const stalledProcess = () => Number(read("stall").split(" ")[1]);

async function killAndResume() {
  writeFileSync("stalling.mjs", STALLING);
  writeFileSync("stall", "yes");
  const line =
    "bench --agent stalling.mjs --games 40 --seed 7 --rules small.json --per-game --threads 1 --move-timeout 999";
  const child = spawn(process.execPath, [MAIN, ...`${line} --out killed`.split(" ")], { stdio: "ignore" });
  try {
    await until(() => stalledProcess() && existsSync("killed/checkpoint.json"));
    assert.match(run("bench --agent greedy --out killed --force", { code: 2 }), /Another run is writing/);
  } finally {
    child.kill("SIGKILL");
  }
  await once(child, "exit");
  // On Linux a dead orphan keeps its id until it is reaped, which some containers never do.
  if (process.platform === "win32") await until(() => !isAlive(stalledProcess()));
  writeFileSync("stall", "");
  run(`${line} --out killed --resume`);
  run(`${line} --out unbroken`);
  for (const file of ["summary.csv", "games.csv"]) assert.equal(read(`killed/${file}`), read(`unbroken/${file}`));
}

function timeOut() {
  writeFileSync("hangs.ts", "export default () => ({ decide() { for (;;); } });");
  writeFileSync("hangs.py", read("class/cy/bot.py").replace(/^(def decide\(.*\n)/m, "$1    while True: pass\n"));
  const printed = run("bench --agent hangs.ts hangs.py greedy --games 1 --seed 7 --move-timeout 1 --out hung", {
    code: 1,
  });
  assert.equal(printed.match(/gave no answer within/g).length, 2, printed);
}

writeFileSync("small.json", '{ "extends": "basic",\r\n "boxes": ["sixes", "full-house", "chance"] }\r\n');
guides();
python();
await killAndResume();
timeOut();
