import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { commandLine } from "../../common/command-line.js";
import { errorCode, InputError } from "../../common/errors.js";
import { printable } from "../../common/text.js";
import { fileReason, makeFolder } from "../../store/atomic.js";
import { type Args, type Command, flag, textOf } from "../options.js";
import { print } from "../terminal.js";

const packaged = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Points an editor at our types, wherever we are installed. Running the bot does not need it. */
function tsconfig(): string {
  const paths = { "yahtzee-sim": [packaged("dist/index.d.ts")] };
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: "es2023",
    module: "preserve",
    skipLibCheck: true,
    paths,
  };
  return `${JSON.stringify({ compilerOptions }, null, 2)}\n`;
}

async function create(folder: string, name: string, contents: string): Promise<string> {
  const path = join(folder, name);
  try {
    await makeFolder(folder);
    await writeFile(path, contents, { flag: "wx" });
    return `Wrote ${path}`;
  } catch (error) {
    const reason = errorCode(error) === "EEXIST" ? "it exists already, and init overwrites nothing" : fileReason(error);
    throw new InputError(`Cannot write ${path}: ${reason}. Name another folder: yahtzee-sim init my-bot`);
  }
}

async function run(args: Args): Promise<void> {
  const folder = textOf(args, "dir") ?? ".";
  const [name, starter] = args.python ? ["bot.py", "starter.py"] : ["bot.ts", "starter.ts"];
  const lines = [await create(folder, name, await readFile(packaged(`examples/${starter}`), "utf8"))];
  if (!args.python) {
    const hint = `Kept your tsconfig.json. For types, map "yahtzee-sim" to ${packaged("dist/index.d.ts")} in its "paths".`;
    lines.push(existsSync(join(folder, "tsconfig.json")) ? hint : await create(folder, "tsconfig.json", tsconfig()));
  }
  const bot = `${isAbsolute(folder) ? "" : "./"}${join(folder, name)}`;
  const next = [
    commandLine("check", {}, bot),
    commandLine("bench", { agent: [bot, "greedy"], games: args.python ? 5000 : 20_000, review: true }),
  ];
  print(printable(`${lines.join("\n")}\n\nNext:\n${next.map((line) => `  ${line}\n`).join("")}`));
}

export const init: Command = {
  usage: "init [dir]",
  summary: "Write a starter bot",
  positionals: { dir: { describe: "The folder for it (this one)" } },
  options: { python: flag("In Python, not TypeScript") },
  examples: [
    ["init my-bot", "Writes my-bot/bot.ts"],
    ["init --python", "Writes bot.py"],
  ],
  run,
};
