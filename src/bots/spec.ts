/** Reads what follows `--agent`. */

import { dirname, parse, resolve, sep } from "node:path";
import { BUILT_IN } from "../agents/built-in.js";
import type { Params } from "../agents/declaration.js";
import { lostCommas } from "../agents/declaration.js";
import { InputError } from "../common/errors.js";
import { decimalOf } from "../common/numbers.js";
import { unknownName } from "../common/suggest.js";
import { printable, quote } from "../common/text.js";
import type { Rules } from "../engine/rules.js";
import type { AgentSpec } from "../job/job.js";
import { BOT_FILE, botsIn, botsMatching, isFile, isFolder } from "./bot-files.js";
import { botFile, dependenciesOf } from "./dependencies.js";
import { llmSource, refuseKeyIn } from "./llm/source.js";
import { checkedForCsv, distinctNames, settingsOf } from "./naming.js";

const LONGEST_LABEL = 60;
/** A command's parameters, if it has any, and the command. */
const COMMAND = /^exec(?:\[([^\]]*)\])?:(.*)$/is;

/** With or without a label. Its parameters may look like files and patterns. */
const LLM = /^(?:[^=:]+=)?\s*llm\s*(?::(.*))?$/is;

/** A comma within brackets, as in a list of JSON, does not end a parameter. */
function itemsIn(text: string): string[] {
  const items: string[] = [];
  const isOpen = (item = ""): boolean =>
    /=\s*[[{]/.test(item) && item.split(/[[{]/).length > item.split(/[\]}]/).length;
  for (const part of text.split(",")) items.push(isOpen(items.at(-1)) ? `${items.pop()},${part}` : part);
  return items;
}

function parseParams(text = ""): Params {
  const params = new Map<string, number | string>();
  for (const item of itemsIn(text).filter((each) => each.trim() !== "")) {
    const [, key, value] = /^\s*([^=\s][^=]*?)\s*=\s*(.*?)\s*$/.exec(item) ?? [];
    if (key === undefined)
      throw new InputError(`Write each parameter as key=value, such as risk=2; not ${quote(item)}.`);
    if (params.has(key)) throw new InputError(`The parameter ${quote(key)} is given twice. Give it once.`);
    params.set(key, decimalOf(value) ?? value);
  }
  return Object.fromEntries(params);
}

type Source = Omit<AgentSpec, "name" | "source">;

function commandSource(command: string, params: string | undefined): Source {
  if (command === "") throw new InputError('Give a command after exec:, such as "exec:python3 bot.py".');
  const withoutOutputs = command.replace(/>+\s*\S+/g, "");
  const words = [...withoutOutputs.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((word) => word[1] ?? word[2] ?? word[3]);
  return { kind: "command", program: command, ...filesAndParams([...new Set(words)].filter(isFile), params) };
}

function filesAndParams(paths: string[], typed: string | undefined): Omit<Source, "kind" | "program"> {
  const params = parseParams(typed);
  return { params, files: paths.map(botFile), ...dependenciesOf(paths, params) };
}

function checkPath(path: string, kind: AgentSpec["kind"]): void {
  if (/[\r\n]/.test(path)) throw new InputError(`The path ${quote(path)} has a line break. Give one without.`);
  const hasBackslash = (text: string): boolean => sep === "/" && text.includes("\\");
  if (!isFile(path)) {
    const fix = hasBackslash(path)
      ? "On this system a backslash does not part folders. Write / instead"
      : "Check the path, or run yahtzee-sim init";
    throw new InputError(`There is no bot file ${quote(path)}. ${fix}.`);
  }
  if (kind === "module" && hasBackslash(resolve(path))) {
    throw new InputError(`Node cannot load ${quote(resolve(path))}, because its path has a backslash. Rename it.`);
  }
}

function fileSource(path: string, extension: string, params: string | undefined): Source {
  const kind = extension.toLowerCase() === "py" ? "python" : "module";
  checkPath(path, kind);
  return { kind, program: resolve(path), ...filesAndParams([path], params) };
}

/** Refuses a built-in agent that does not exist or cannot take these parameters. */
export function checkBuiltIn(name: string, params: Params, rules?: Rules): void {
  if (!Object.hasOwn(BUILT_IN, name)) {
    throw unknownName(
      "agent",
      name,
      [...Object.keys(BUILT_IN), "llm"],
      ', or give ./bot.ts, ./bot.py or "exec:COMMAND"',
    );
  }
  const { check } = BUILT_IN[name];
  const [lost] = lostCommas(params);
  if (lost) throw new InputError(`In ${name}, ${lost}`);
  if (check) check(params, rules);
  else if (Object.keys(params).length > 0) throw new InputError(`The agent ${name} takes no parameters.`);
}

function parseSource(source: string, rules?: Rules): Source {
  const model = LLM.exec(source);
  if (model) {
    refuseKeyIn(source);
    return llmSource(parseParams(model[1]));
  }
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

/** Whether text could name anything but a built-in agent, and so start a program. It goes by the form alone. */
export function mayRunCode(typed: string): boolean {
  const source = typed.trim().replace(/^[^=:]+=/, "");
  const isBuiltIn = Object.hasOwn(BUILT_IN, source.split(":")[0].trim().toLowerCase());
  const isOneAgent = Object.hasOwn(BUILT_IN, typed.trim().toLowerCase()) || !isFolder(typed.trim());
  return !isBuiltIn || !isOneAgent || BOT_FILE.test(typed.trim()) || /^\s*exec\[|\*/i.test(typed);
}

function parseAgent(typed: string, rules?: Rules): AgentSpec {
  const text = String(typed).trim();
  const labelled =
    /^exec\[/i.test(text) || isFile(BOT_FILE.exec(text)?.[1] ?? "") ? null : /^([^=:]+)=(.*)$/s.exec(text);
  const [name, source] = labelled ? [labelled[1].trim(), labelled[2].trim()] : ["", text];
  return { name: checkedLabel(name), source, ...parseSource(source, rules) };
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
  const text = settingsOf(params).join();
  const source =
    spec.kind === "command"
      ? `exec[${text}]:${spec.program}`
      : `${spec.kind === "llm" ? "llm" : (spec.files[0]?.path ?? spec.program)}${text && `:${text}`}`;
  return { ...spec, params, source, labelled: false };
}

/** A folder or a pattern stands for every bot in it. A built-in agent's name means that agent. */
export function expandAgents(typed: readonly string[]): string[] {
  return typed.flatMap((each) => {
    const text = each.trim();
    if (text.includes(":") && LLM.test(text)) return [each];
    const [, path = text, , params] = BOT_FILE.exec(text) ?? [];
    const folder = isFolder(text) && !Object.hasOwn(BUILT_IN, text.toLowerCase());
    if (!folder && (!path.includes("*") || /^([^=:]+=)?exec[:[]/i.test(text) || isFile(path))) return [each];
    const found = folder ? botsIn(text) : botsMatching(path);
    if (found.length > 0) return found.map((file) => (params === undefined ? file : `${file}:${params}`));
    throw new InputError(`There is no bot file in ${quote(text)}. A bot's name ends in .ts, .js, .mjs, .cjs or .py.`);
  });
}

/** Without `rules`, the parameters of built-in agents are left unchecked. */
export function parseAgents(typed: readonly string[], rules?: Rules): AgentSpec[] {
  const texts = expandAgents(typed);
  const specs = texts.map((text) => parseAgent(text, rules));
  const named = typed.map((text) => resolve(text));
  const students = specs.map(
    ({ program }, at) =>
      !typed.includes(texts[at]) && parse(program).name.toLowerCase() === "bot" && !named.includes(dirname(program)),
  );
  const unlabelled = distinctNames(
    specs.map((spec) => ({ ...spec, name: "" })),
    students,
  );
  return checkedForCsv(distinctNames(specs, students)).map((name, at) => ({
    ...specs[at],
    name,
    labelled: name !== unlabelled[at],
  }));
}
