import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, isAbsolute, join, resolve, sep } from "node:path";
import { commandLine, shellWord } from "../../common/command-line.js";
import { InputError, messageOf } from "../../common/errors.js";
import { printable } from "../../common/text.js";
import { packaged } from "../../paths.js";
import { changeFiles, makeFolder, writing } from "../../store/atomic.js";
import type { Values } from "../command.js";
import { command, flag, text } from "../command.js";
import { print } from "../terminal.js";

const TYPES = packaged("index.d.ts");

/** Whether an editor will find us by itself, in a node_modules folder at or above this one. */
function isInstalledAbove(folder: string): boolean {
  const here = existsSync(join(folder, "node_modules/yahtzee-sim"));
  return here || (dirname(folder) !== folder && isInstalledAbove(dirname(folder)));
}

/** Points an editor at our types if we are installed elsewhere. Running the bot does not need it. */
function tsconfig(installed: boolean): string {
  const paths = installed ? undefined : { "yahtzee-sim": [TYPES] };
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: "es2023",
    module: "preserve",
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    paths,
  };
  return `${JSON.stringify({ compilerOptions }, null, 2)}\n`;
}

/** Writes all the files or none, and overwrites nothing. */
async function create(folder: string, files: Record<string, string>): Promise<string[]> {
  const byPath = Object.entries(files).map(([name, contents]) => [join(folder, name), contents] as const);
  const refuse = (why: string): InputError => new InputError(`${why} Name another folder: yahtzee-sim init my-bot`);
  const taken = byPath.find(([path]) => existsSync(path));
  if (taken) throw refuse(`Cannot write ${taken[0]}: it exists already, and init overwrites nothing.`);
  await writing(folder, () => makeFolder(folder))
    .then(() => changeFiles({ write: byPath }))
    .catch((error) => Promise.reject(refuse(messageOf(error))));
  return byPath.map(([path]) => `Wrote ${path}`).sort();
}

const nextSteps = (lines: string[], next: string[]): void =>
  print(printable(`${lines.join("\n")}\n\nNext:\n${next.map((line) => `  ${line}\n`).join("")}`));

async function writeGymStarter(folder: string): Promise<void> {
  const lines = await create(folder, { "train.py": await readFile(packaged("../python/examples/starter.py"), "utf8") });
  nextSteps(lines, [
    `pip install ${shellWord(packaged("../python"))}`,
    `python ${shellWord(join(folder, "train.py"))}`,
  ]);
}

const LLM_NOTE = "Put your server's address and model in these commands, and any key in LLM_API_KEY.";

function llmCommands(bot: string): string[] {
  const agent = `${bot}:url=ADDRESS,model=MODEL`;
  const patient = { forgive: true, "move-timeout": 180 };
  return [
    commandLine("check", patient, agent),
    commandLine("bench", { agent, games: 8, review: true, ...patient, "batch-size": 8, out: "llm" }),
  ];
}

const OPTIONS = {
  dir: text("The folder for it", "this one"),
  python: flag("In Python, not TypeScript"),
  value: flag("A value bot, which says what a card is worth and runs far faster"),
  llm: flag("A bot of your own that asks a language model. The agent llm needs none"),
  gym: flag("A Python program that trains in the Gymnasium environment"),
};

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const folder = args.dir ?? ".";
  const [kind, other] = (["python", "value", "llm", "gym"] as const).filter((name) => args[name]);
  if (other) throw new InputError(`Those are different starters. Give one of --${kind} and --${other}.`);
  if (args.gym) return writeGymStarter(folder);
  const [name, starter] = args.python
    ? ["bot.py", "starter.py"]
    : ["bot.ts", args.llm ? "llm.ts" : args.value ? "starter-value.ts" : "starter.ts"];
  const installed = isInstalledAbove(resolve(folder));
  const configured = existsSync(join(folder, "tsconfig.json"));
  const lines = await create(folder, {
    ...(!args.python && !configured && { "tsconfig.json": tsconfig(installed) }),
    // The bot goes last, so that after a kill in between, the same command goes on.
    [name]: await readFile(packaged(`../examples/${starter}`), "utf8"),
  });
  if (!args.python && configured && !installed) {
    lines.push(`Kept your tsconfig.json. For types, map "yahtzee-sim" to ${TYPES} in its "paths".`);
  }
  const bot = `${isAbsolute(folder) ? "" : "./"}${join(folder, name)}`.replaceAll(sep, "/");
  if (args.llm) return nextSteps([...lines, LLM_NOTE], llmCommands(bot));
  const next = [
    commandLine("check", {}, bot),
    commandLine("bench", { agent: [bot, "greedy"], games: args.python ? 5000 : 20_000, review: true }),
    ...(args.value ? [commandLine("exact", { agent: bot })] : []),
  ];
  nextSteps(lines, next);
}

export const init = command({
  usage: "init [dir]",
  summary: "Write a starter bot",
  options: OPTIONS,
  examples: [
    ["init my-bot", "Writes my-bot/bot.ts"],
    ["init --value", "Writes bot.ts, as a value bot"],
    ["init --python", "Writes bot.py"],
    ["init --llm", "Writes bot.ts, which asks a language model"],
    ["init --gym", "Writes train.py"],
  ],
  run,
});
