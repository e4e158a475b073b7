import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { commandLine } from "../../build/common/command-line.js";
import { has, sandbox, UNIX } from "../support/cli";

const TYPED = [
  "a.ts:x=1,y=2",
  "@b=greedy",
  "C:\\Users\\Zoë O'Neil\\$x\\bot.ts",
  "\\\\server\\it's\\bot.ts",
  "007",
  "1e6",
];
// PowerShell on Unix expands * and ~ in whatever a script passes on, however it was quoted.
const anyText = fc.string({
  unit: fc.constantFrom(..."a7é -=,.:;'\"‘’“”$`!%\\@#&|(){}<>"),
  minLength: 1,
  maxLength: 6,
});
const VALUES = [...TYPED, "0x10", "1kb", "-1.50", ...fc.sample(anyText, { seed: 1, numRuns: 400 })];
const LINES = VALUES.map((value) => commandLine("check", { seed: value }, `./${value}`));

const ECHO = "console.log(JSON.stringify(process.argv.slice(2)))";

function expectUnchanged(commands) {
  const read = commands.map(([, path, flag, value = flag.slice("--seed=".length)]) => [path, value]);
  expect(read).toEqual(VALUES.map((value) => [`./${value}`, value]));
}

test("a printed command quotes what PowerShell would split", () => {
  expect(commandLine("bench", { agent: ["a.ts:x=1,y=2", "@b=greedy"], card: "ones=3,twos=4" })).toBe(
    'yahtzee-sim bench --agent "a.ts:x=1,y=2" "@b=greedy" --card ones=3,twos=4',
  );
});

test.runIf(UNIX && has("bash"))("bash reads a printed command as it was meant", () => {
  const input = `yahtzee-sim() { printf '%s\\t' "$@"; echo; }\n${LINES.join("\n")}`;
  const lines = spawnSync("bash", { input, encoding: "utf8" }).stdout.trim().split("\n");
  expectUnchanged(lines.map((line) => line.split("\t").filter(Boolean)));
});

test("so does PowerShell, through a script such as npm installs", { tags: ["slow"] }, async ({ skip }) => {
  skip(!has("pwsh"));
  const card = commandLine("advise", { card: "ones=3,twos=4" });
  const box = sandbox({
    "echo.cjs": ECHO,
    "pasted.ps1": `function yahtzee-sim { & node echo.cjs $args }\n${[...LINES, card].join("\n")}`,
  });
  const running = box.launch("pwsh", ["-NoProfile", "-File", "pasted.ps1"], { POWERSHELL_TELEMETRY_OPTOUT: "1" });
  running.child.stdin.end();
  const { stdout, stderr } = await running.done;
  expect(stderr).toBe("");
  const commands = stdout.trim().split("\n").map(JSON.parse);
  const { choices } = await box.json(["score", "12345", ...commands.pop().slice(1)]);
  expect(choices).toEqual((await box.json("score 12345 --card ones=3,twos=4")).choices);
  expectUnchanged(commands);
});
