/** Reads what follows `--agent`. */

import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { BUILT_IN } from "../agents/built-in.js";
import type { Params } from "../agents/declaration.js";
import { lostCommas } from "../agents/declaration.js";
import { InputError, messageOf } from "../common/errors.js";
import { decimalOf } from "../common/numbers.js";
import { unknownName } from "../common/suggest.js";
import { printable, quote } from "../common/text.js";
import type { Rules } from "../engine/rules.js";
import type { AgentSpec, BotFile } from "../job/job.js";
import { BOT_FILE, botsIn, botsMatching, isFile, isFolder } from "./bot-files.js";
import { checkedForCsv, distinctNames } from "./naming.js";

const LONGEST_LABEL = 60;
/** A command's parameters, if it has any, and the command. */
const COMMAND = /^exec(?:\[([^\]]*)\])?:(.*)$/is;

async function botFile(path: string): Promise<BotFile> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of createReadStream(path)) hash.update(chunk);
  } catch (error) {
    throw new InputError(`Cannot read the bot file ${quote(path)}: ${messageOf(error)}.`);
  }
  return { path, sha256: hash.digest("hex") };
}

function parseParams(text = ""): Params {
  const params = new Map<string, number | string>();
  for (const item of text.split(",").filter((each) => each.trim() !== "")) {
    const [, key, value] = /^\s*([^=\s][^=]*?)\s*=\s*(.*?)\s*$/.exec(item) ?? [];
    if (key === undefined)
      throw new InputError(`Write each parameter as key=value, such as risk=2; not ${quote(item)}.`);
    if (params.has(key)) throw new InputError(`The parameter ${quote(key)} is given twice. Give it once.`);
    params.set(key, decimalOf(value) ?? value);
  }
  return Object.fromEntries(params);
}

type Source = Omit<AgentSpec, "name" | "source">;

async function commandSource(command: string, params: string | undefined): Promise<Source> {
  if (command === "") throw new InputError('Give a command after exec:, such as "exec:python3 bot.py".');
  const withoutOutputs = command.replace(/>+\s*\S+/g, "");
  const words = [...withoutOutputs.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((word) => word[1] ?? word[2] ?? word[3]);
  const files = await Promise.all([...new Set(words)].filter(isFile).map(botFile));
  return { kind: "command", program: command, params: parseParams(params), files };
}

async function fileSource(path: string, extension: string, params: string | undefined): Promise<Source> {
  if (!isFile(path))
    throw new InputError(`There is no bot file ${quote(path)}. Check the path, or run yahtzee-sim init.`);
  const python = extension.toLowerCase() === "py";
  const files = [await botFile(path)];
  return { kind: python ? "python" : "module", program: resolve(path), params: parseParams(params), files };
}

/** Refuses a built-in agent that does not exist or cannot take these parameters. */
export function checkBuiltIn(name: string, params: Params, rules?: Rules): void {
  if (!Object.hasOwn(BUILT_IN, name)) {
    throw unknownName("agent", name, Object.keys(BUILT_IN), ', or give ./bot.ts, ./bot.py or "exec:COMMAND"');
  }
  const { check } = BUILT_IN[name];
  const [lost] = lostCommas(params);
  if (lost) throw new InputError(`In ${name}, ${lost}`);
  if (check) check(params, rules);
  else if (Object.keys(params).length > 0) throw new InputError(`The agent ${name} takes no parameters.`);
}

async function parseSource(source: string, rules?: Rules): Promise<Source> {
  const command = COMMAND.exec(source);
  if (command) return commandSource(command[2].trim(), command[1]);
  if (/^exec\[/i.test(source))
    throw new InputError(`Write a command's parameters as "exec[risk=2]:python3 bot.py"; not ${quote(source)}.`);
  const file = BOT_FILE.exec(source);
  if (file) return fileSource(file[1], file[2], file[3]);
  const [typed, ...rest] = source.split(":");
  const program = typed.trim().toLowerCase();
  const params = parseParams(rest.join(":"));
  checkBuiltIn(program, params, rules);
  return { kind: "built-in", program, params, files: [] };
}

async function parseAgent(typed: string, rules?: Rules): Promise<AgentSpec> {
  const text = String(typed).trim();
  const labelled =
    /^exec\[/i.test(text) || isFile(BOT_FILE.exec(text)?.[1] ?? "") ? null : /^([^=:]+)=(.*)$/s.exec(text);
  const [name, source] = labelled ? [labelled[1].trim(), labelled[2].trim()] : ["", text];
  return { name: checkedLabel(name), source, ...(await parseSource(source, rules)) };
}

function checkedLabel(name: string): string {
  if (name.length <= LONGEST_LABEL && !/\s/.test(name.replaceAll(" ", "")) && printable(name) === name) return name;
  throw new InputError(`A label is up to ${LONGEST_LABEL} printable characters, not ${quote(name)}.`);
}

/** A function in the Python program that runs us. */
export const functionSpec = (name: string, program: "policy" | "value"): AgentSpec => ({
  name: checkedLabel(name.trim() || program),
  source: `python:${program}`,
  kind: "function",
  program,
  params: {},
  files: [],
});

/** The same agent with other parameters, and the source that names it so. */
export function withParams(spec: AgentSpec, params: Params): AgentSpec {
  const text = Object.entries(params)
    .map(([key, value]) => `${key}=${value}`)
    .join();
  const source =
    spec.kind === "command"
      ? `exec[${text}]:${spec.program}`
      : `${spec.files[0]?.path ?? spec.program}${text && `:${text}`}`;
  return { ...spec, params, source, labelled: false };
}

/** A folder or a pattern stands for every bot in it. A built-in agent's name means that agent. */
export function expandAgents(typed: readonly string[]): string[] {
  return typed.flatMap((each) => {
    const text = each.trim();
    const [, path = text, , params] = BOT_FILE.exec(text) ?? [];
    const folder = isFolder(text) && !Object.hasOwn(BUILT_IN, text.toLowerCase());
    if (!folder && (!path.includes("*") || /^([^=:]+=)?exec[:[]/i.test(text) || isFile(path))) return [each];
    const found = folder ? botsIn(text) : botsMatching(path);
    if (found.length > 0) return found.map((file) => (params === undefined ? file : `${file}:${params}`));
    throw new InputError(`There is no bot file in ${quote(text)}. A bot's name ends in .ts, .js, .mjs, .cjs or .py.`);
  });
}

/** Without `rules`, the parameters of built-in agents are left unchecked. */
export async function parseAgents(typed: readonly string[], rules?: Rules): Promise<AgentSpec[]> {
  const specs: AgentSpec[] = [];
  for (const text of expandAgents(typed)) specs.push(await parseAgent(text, rules));
  const unlabelled = distinctNames(specs.map((spec) => ({ ...spec, name: "" })));
  return checkedForCsv(distinctNames(specs)).map((name, at) => ({
    ...specs[at],
    name,
    labelled: name !== unlabelled[at],
  }));
}
